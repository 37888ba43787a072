//! Version 1.0 of `numpy.lib.format`.

/// The file's header: the magic string, the version, the length of the description (118), and the description, padded
/// so that the data begins at byte 128.
pub(super) fn head(dtype: &str, shape: &[usize]) -> Vec<u8> {
    let shape = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let description = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{description:117}\n").as_bytes()].concat()
}

/// A `float64` array of two or three axes.
pub fn floats(values: &[f64], shape: &[usize]) -> Vec<u8> {
    let mut bytes = head("<f8", shape);
    bytes.reserve_exact(size_of_val(values));
    bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    bytes
}
