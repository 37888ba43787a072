//! Reads the values that have no parts: integers, decimals, angles, choices, symbols and colours.

use std::borrow::Cow;

use csscolorparser::NAMED_COLORS;
use num_bigint::BigUint;

use crate::core::{Decimal, Degrees, Int, is_symbol};
use crate::request::fault::Fault;
use crate::request::given::Given;
use crate::request::notation::angle;
use crate::request::notation::decimal::{Digits, unsigned};
use crate::request::notation::integer::{self, Integer};
use crate::request::notation::sketch::Symbols;
use crate::request::quote::{quote, shorten};
use crate::request::refusal::Refusal;

/// Red, green and blue, or `None` for transparent.
pub type Colour = Option<[u8; 3]>;

pub const IN_QUOTES: &str = "a colour in quotes";

/// The most digits in a decimal, with the zeros that its exponent stands for. Arithmetic takes quadratic time in them.
const MOST_DIGITS: u64 = 40_000;

impl Given<'_> {
    /// An integer from 0, as decimal digits with no leading zero.
    pub fn digits(&self) -> Result<Cow<'_, str>, Refusal> {
        integer::typed(self.text()).map_err(|bad| self.refuse(&bad.explain(self.text())))
    }

    /// The value, if it is plain digits that fit in a machine word. Most are.
    #[inline]
    pub fn word(&self) -> Option<u64> {
        self.text().parse().ok().filter(|_| !self.text().starts_with('+'))
    }

    /// A bound on the bits of the integer that it is, if it is one.
    pub fn most_bits(&self) -> u64 {
        match integer::parse(self.text()) {
            Ok(Integer::Power(power)) => power.most_bits(),
            _ => 4 * self.text().len() as u64,
        }
    }

    /// An integer from 0, or `None` if it plainly needs more than `bits` bits. Such a one is not parsed,
    /// since that takes quadratic time.
    pub fn big(&self, bits: u64) -> Result<Option<BigUint>, Refusal> {
        if let Some(word) = self.word() {
            return Ok(Some(word.into()));
        }
        let digits = self.digits()?;
        let long = || (digits.len() as u64 <= bits / 3 + 1).then(|| digits.parse().ok()).flatten();
        Ok(digits.parse::<u64>().ok().map(BigUint::from).or_else(long))
    }

    /// An integer under a limit that `setting` sets.
    pub fn at_most(&self, limit: usize, setting: &str) -> Result<usize, Refusal> {
        let digits = self.digits()?;
        let too_great = || self.exceeded(&format!("is {}, but the limit is {limit} ({setting})", shorten(&digits)));
        digits.parse().ok().filter(|&value| value <= limit).ok_or_else(too_great)
    }

    /// The same, from 1.
    pub fn positive(&self, limit: usize, setting: &str) -> Result<usize, Refusal> {
        match self.at_most(limit, setting)? {
            0 => Err(self.invalid("is 0, but must be at least 1")),
            value => Ok(value),
        }
    }

    /// A decimal, or an integer in any spelling. It may be negative.
    #[inline]
    pub fn decimal(&self) -> Result<Decimal, Refusal> {
        if let Ok(word) = self.text().parse::<i64>() {
            return Ok(Decimal { digits: word.into(), places: 0 });
        }
        let (is_negative, text) = unsigned(self.text());
        let (size, places) = match (Digits::parse(text), integer::parse(text)) {
            (Some(digits), _)
                if (digits.count() as u64)
                    .saturating_add_signed(digits.shift.max(0))
                    .max(digits.shift.unsigned_abs())
                    > MOST_DIGITS =>
            {
                return Err(self.exceeded(&format!("has more than the fixed limit of {MOST_DIGITS} digits")));
            }
            (Some(digits), _) => {
                let value = BigUint::from_radix_be(&digits.each().collect::<Vec<_>>(), 10).unwrap_or_default();
                let [up, down] = [digits.shift, -digits.shift].map(|places| u32::try_from(places).unwrap_or(0));
                (&Int::from(value) * &Int::power_of_ten(up), down)
            }
            (None, Ok(Integer::Power(power))) => {
                let value = power.signed_value(is_negative).map_err(|bad| self.refuse(&bad.explain(text)))?;
                return Ok(Decimal { digits: value.into(), places: 0 });
            }
            _ => return Err(self.refuse("but must be a number, such as 12, -0.5, 1e-6 or 2^100-1")),
        };
        Ok(Decimal { digits: if is_negative { -size } else { size }, places })
    }

    /// One colour.
    pub fn colour(&self) -> Result<Colour, Refusal> {
        // The number 255 is not the colour #225555.
        let read =
            if self.value.is_json { Err(Fault::unexpected(self.text(), IN_QUOTES)) } else { colour(self.text()) };
        read.map_err(|fault| self.blame(&fault))
    }

    /// From two to `most` colours, with commas or spaces between or as a list. None is transparent.
    pub fn colour_list(&self, most: usize) -> Result<Vec<[u8; 3]>, Refusal> {
        let is_list = self.text().starts_with('[');
        let read = |item: &str| match item.trim_matches(['"', '\'']) {
            _ if is_list && item.bytes().all(|byte| byte.is_ascii_digit()) => Err(Fault::unexpected(item, IN_QUOTES)),
            name => colour(name)?
                .ok_or_else(|| Fault::wrong("has none, which is no colour; leave gradient out to have no gradient")),
        };
        let items = self.text().split([',', ' ', '\t', '\n', '[', ']']).filter(|item| !item.is_empty());
        let colours: Result<Vec<_>, _> = items.take(most + 1).map(read).collect();
        let colours = colours.map_err(|fault| self.blame(&fault))?;
        let refusal = || self.refuse(&format!("but must be rainbow, or 2 to {most} colours such as navy,orange"));
        (2..=most).contains(&colours.len()).then_some(colours).ok_or_else(refusal)
    }

    /// An angle, as a decimal or a fraction of degrees.
    pub fn degrees(&self) -> Result<Degrees, Refusal> {
        let degrees = angle::parse(&self.value.text).and_then(|(above, below)| Degrees::new(above, below));
        degrees.ok_or_else(|| {
            self.refuse("but must be degrees, such as 90, -22.5 or 360/7, with at most 17 decimal places")
        })
    }

    /// The value's place among `names`.
    pub fn choice(&self, names: &[&str]) -> Result<usize, Refusal> {
        let place = names.iter().position(|&name| name == self.value.text);
        place.ok_or_else(|| self.refuse(&format!("but must be one of {}", names.join(", "))))
    }

    /// The different characters of a text or a JSON list, for a fractal with these names. Commas may go between them,
    /// and so may spaces unless a space is a name.
    pub fn symbol_list(&self, names: &[u8]) -> Result<Vec<u8>, Refusal> {
        let text = self.text().strip_prefix('[').and_then(|inside| inside.strip_suffix(']'));
        let list = text.filter(|inside| self.value.is_json || inside.contains('"'));
        let item = |item| if list.is_some() { str::trim_ascii(item).trim_matches('"') } else { item };
        let items = list.unwrap_or(self.text()).split(',').map(item);
        let is_gap = |cell: char| cell == ' ' && !names.contains(&b' ');
        let meanings = Symbols::of_field(names);
        let mut symbols = Vec::new();
        for cell in items.flat_map(str::chars).filter(|&cell| !is_gap(cell)) {
            let own = meanings.meaning(symbol(cell.encode_utf8(&mut [0; 4])).map_err(|fault| self.blame(&fault))?);
            symbols.extend((!symbols.contains(&own)).then_some(own));
        }
        if symbols.is_empty() { Err(self.refuse("but must have at least one name")) } else { Ok(symbols) }
    }

    /// One character, for a fractal with these names. The model says whether it is one of them.
    pub fn symbol(&self, names: &[u8]) -> Result<u8, Refusal> {
        let symbol = symbol_or_digit(self.text(), self.value.is_json).map_err(|fault| self.blame(&fault))?;
        Ok(Symbols::of_field(names).meaning(symbol))
    }
}

pub fn symbol(text: &str) -> Result<u8, Fault> {
    match *text.as_bytes() {
        [byte] if is_symbol(byte) => Ok(byte),
        _ => Err(Fault::wrong(format!(
            "has {} where a symbol belongs: one printable ASCII character other than ? / , : \" \\{}",
            quote(text),
            if text.chars().nth(1).is_some() { "; give a name of several characters one of its own" } else { "" }
        ))),
    }
}

/// A symbol, which may come as a JSON number such as `1.0`.
pub fn symbol_or_digit(text: &str, is_json: bool) -> Result<u8, Fault> {
    symbol(&is_json.then(|| integer::digits(text).ok()).flatten().unwrap_or(text.into()))
}

/// A name from CSS, `none`, or six or three hex digits with or without `#`.
pub fn colour(text: &str) -> Result<Colour, Fault> {
    if ["none", "transparent"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Ok(None);
    }
    let hex = text.strip_prefix('#').unwrap_or(text);
    // CSS also has hex digits and functions for a partly transparent colour, which a picture here cannot show.
    let is_opaque_hex = matches!(hex.len(), 3 | 6) && hex.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_name = NAMED_COLORS.contains_key(text.into());
    let rgba = (is_opaque_hex || is_name).then(|| csscolorparser::parse(text).ok()).flatten().map(|css| css.to_rgba8());
    rgba.map(|[red, green, blue, _]| Some([red, green, blue])).ok_or_else(|| {
        Fault::wrong(format!(
            "has {}, but a colour is hex RGB such as c0392b, a CSS name such as red, or none",
            quote(text)
        ))
    })
}
