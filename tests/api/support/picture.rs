//! Reads the service's indexed PNGs.

use std::io::Cursor;

pub struct Picture {
    /// Height, then width.
    pub size: (usize, usize),
    pub bits: usize,
    pub palette: Vec<u8>,
    pub pixels: Vec<u8>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut packed = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut packed).unwrap();
        reader.finish().unwrap();
        assert_eq!(frame.color_type, png::ColorType::Indexed);
        let width = frame.width as usize;
        let bits = frame.bit_depth as usize;
        let unpack = |line: &[u8], at: usize| line[at * bits / 8] << (at * bits % 8) >> (8 - bits);
        let pixels = packed.chunks(frame.line_size).flat_map(|line| (0..width).map(|at| unpack(line, at))).collect();
        let palette = reader.info().palette.as_deref().unwrap().into();
        Self { size: (frame.height as usize, width), bits, palette, pixels }
    }

    /// Red, green and blue for each pixel.
    pub fn colours(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&place| &self.palette[3 * usize::from(place)..][..3]).copied().collect()
    }
}
