//! What the PPU's colours look like.

/// The composite signal's two levels for each row of the palette, in volts.
const LEVELS: [(f64, f64); 4] = [(0.228, 0.616), (0.312, 0.840), (0.552, 1.1), (0.880, 1.1)];
const BLACK: f64 = 0.312;
const WHITE: f64 = 1.1;
/// Turns a square wave's height into a strength of colour that suits a monitor.
const SATURATION: f64 = 0.48;

/// The sRGB value of an NES colour, `$00` to `$3F`, decoded from the signal as a television would.
pub fn rgb(colour: u8) -> [u8; 3] {
    let hue = colour & 0x0F;
    let (low, high) = LEVELS[usize::from(colour >> 4 & 3)];
    let (low, high) = match hue {
        0 => (high, high),
        1..=12 => (low, high),
        13 => (low, low),
        _ => (BLACK, BLACK),
    };
    let luma = ((low + high) / 2.0 - BLACK) / (WHITE - BLACK);
    let chroma = (high - low) / (WHITE - BLACK) * SATURATION;
    let (v, u) = libm::sincos(((f64::from(hue) - 2.0) * 30.0 - 8.0).to_radians());
    [1.140 * v, -0.395 * u - 0.581 * v, 2.032 * u]
        .map(|difference| ((luma + chroma * difference).clamp(0.0, 1.0) * 255.0).round() as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_well_known_colours_come_out() {
        assert_eq!(rgb(0x0F), [0, 0, 0]);
        assert_eq!(rgb(0x30), [255, 255, 255]);
        for (colour, channel) in [(0x16, 0), (0x1A, 1), (0x12, 2)] {
            let channels = rgb(colour);
            assert_eq!(channels.iter().max(), Some(&channels[channel]));
        }
    }
}
