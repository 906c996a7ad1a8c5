//! Builds a large text file. `format!` would take longer than assembling the program does.

#[derive(Default)]
pub struct Text(pub String);

impl Text {
    pub fn put(&mut self, text: &str) -> &mut Text {
        self.0.push_str(text);
        self
    }

    pub fn decimal(&mut self, number: impl itoa::Integer) -> &mut Text {
        self.put(itoa::Buffer::new().format(number))
    }

    /// With zeros in front, to make at least `digits`.
    pub fn hex(&mut self, number: u32, digits: u32) -> &mut Text {
        let needed = (u32::BITS - number.leading_zeros()).div_ceil(4);
        for place in (0..digits.max(needed)).rev() {
            let digit = (number >> (place * 4)) & 0xF;
            self.0.push(b"0123456789ABCDEF"[digit as usize].into());
        }
        self
    }

    /// Adds spaces until the whole text is `len` bytes long. No column is wider than 64.
    pub fn pad_to(&mut self, len: usize) -> &mut Text {
        const SPACES: &str = "                                                                ";
        self.put(&SPACES[..len.saturating_sub(self.0.len())])
    }

    /// A name with nothing that could end a field or a line. `also_allowed` is the format's own.
    pub fn name(&mut self, name: &[u8], also_allowed: &[u8]) -> &mut Text {
        // Longer names are cut, since readers have fixed buffers.
        const LONGEST: usize = 200;
        for byte in name.iter().take(LONGEST) {
            let is_allowed =
                byte.is_ascii_alphanumeric() || *byte == b'@' || also_allowed.contains(byte);
            self.0
                .push(if is_allowed { char::from(*byte) } else { '_' });
        }
        self
    }
}
