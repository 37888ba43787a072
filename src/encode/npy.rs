//! Version 1.0 of `numpy.lib.format`.

/// Magic, version, the length of the rest (118), and a description padded so that the data begins at byte 128.
pub(super) fn head(dtype: &str, height: usize, width: usize) -> Vec<u8> {
    let description = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{description:117}\n").as_bytes()].concat()
}

/// A `float64` array, `width` to a row.
pub fn floats(values: &[f64], width: usize) -> Vec<u8> {
    let mut bytes = head("<f8", values.len() / width, width);
    bytes.reserve_exact(size_of_val(values));
    bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    bytes
}
