//! Machine words as decimal text. Each function writes at the start of `out`, and may scribble on a few
//! bytes after its text.

use crate::model::word::Word;

#[inline]
pub fn put(bytes: &[u8], out: &mut [u8]) -> usize {
    out[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

static PAIRS: [[u8; 2]; 100] = {
    let mut table = [[0; 2]; 100];
    let mut n = 0;
    while n < table.len() {
        table[n] = [b'0' + n as u8 / 10, b'0' + n as u8 % 10];
        n += 1;
    }
    table
};

/// Writes n < 10^8 as eight digits. n/10^6 is held with 48 bits after the point, rounded up, and each
/// multiplication by 100 brings out the next pair.
#[inline(always)]
fn put_eight(n: u64, out: &mut [u8; 8]) {
    const POINT: u32 = 48;
    let mut scaled = n * (1_u64 << POINT).div_ceil(1_000_000);
    for pair in out.as_chunks_mut().0 {
        *pair = PAIRS[(scaled >> POINT) as usize];
        scaled = scaled % (1 << POINT) * 100;
    }
}

/// Numbers of 17 to 24 digits, where `long double` and binary128 fail, take a way that needs no 128-bit division.
#[inline(always)]
pub fn put_number<W: Word + itoa::Integer>(number: W, out: &mut [u8]) -> usize {
    const EIGHT: u64 = 10_u64.pow(8);
    let n: i128 = number.into();
    if !(10_i128.pow(16)..10_i128.pow(24)).contains(&n) {
        return put(itoa::Buffer::new().format(number).as_bytes(), out);
    }
    let high = (n >> 16) as u64 / 5_u64.pow(16);
    let low = (n as u64).wrapping_sub(high.wrapping_mul(EIGHT * EIGHT));
    let length = high.ilog10() as usize + 1;
    let mut first = [0; 8];
    put_eight(high, &mut first);
    put(
        &(u64::from_le_bytes(first) >> (8 * (8 - length))).to_le_bytes(),
        out,
    );
    for (group, out) in [low / EIGHT, low % EIGHT]
        .into_iter()
        .zip(out[length..length + 16].as_chunks_mut().0)
    {
        put_eight(group, out);
    }
    length + 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_are_written_as_itoa_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut out = [0; 64];
        for power in (0..38).map(|digits| 10_i128.pow(digits)) {
            for n in [power - 1, power, -power]
                .into_iter()
                .chain((0..500).map(|_| rng.i128(power..power * 10)))
            {
                let length = put_number(n, &mut out);
                assert_eq!(&out[..length], n.to_string().as_bytes());
            }
        }
    }
}
