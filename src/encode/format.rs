//! The formats that an answer can take.

/// Match on this without a wildcard arm, so that the compiler finds every place that a new format must be added to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// One JSON object.
    Json,
    /// Lines that end in LF.
    Text,
    /// A picture in pixels.
    Png,
    /// A numpy array.
    Npy,
    /// A picture of outlines.
    Svg,
    /// The surface of a solid, in triangles.
    Stl,
}

impl Format {
    /// What a request calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Text => "text",
            Self::Png => "png",
            Self::Npy => "npy",
            Self::Svg => "svg",
            Self::Stl => "stl",
        }
    }

    /// Its `Content-Type`.
    pub const fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Text => "text/plain; charset=utf-8",
            Self::Png => "image/png",
            Self::Npy => "application/octet-stream",
            Self::Svg => "image/svg+xml",
            Self::Stl => "model/stl",
        }
    }

    /// Whether gzip would gain nothing.
    pub const fn is_compressed(self) -> bool {
        match self {
            Self::Png => true,
            Self::Json | Self::Text | Self::Npy | Self::Svg | Self::Stl => false,
        }
    }

    /// Whether it has a scale and colours.
    pub const fn is_picture(self) -> bool {
        match self {
            Self::Png | Self::Svg => true,
            Self::Json | Self::Text | Self::Npy | Self::Stl => false,
        }
    }
}
