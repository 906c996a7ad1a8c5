//! Mends the binary FBX that Assimp 5.2 writes. A list of records should end with one of zeros, and
//! `ufbx` refuses a file in which that is missing.

const MAGIC: &[u8] = b"Kaydara FBX Binary  \0\x1A\0";
/// From this version a record's three numbers have 64 bits: where it ends, how many properties it
/// has, and their size. The length of its name follows.
const WIDE_VERSION: u32 = 7500;
const FIRST_RECORD: usize = MAGIC.len() + 4;
const RECORD_HEADER: usize = 25;
const MOST_DEPTH: usize = 32;

/// The file with the missing records put in. `None` if it lacks none, or is damaged in another way.
pub fn added(bytes: &[u8]) -> Option<Vec<u8>> {
    let version = u32::from_le_bytes(*bytes.strip_prefix(MAGIC)?.first_chunk()?);
    let first_end = number(bytes, FIRST_RECORD)?;
    if version < WIDE_VERSION || bytes.get(..first_end)?.ends_with(&[0; RECORD_HEADER]) {
        return None;
    }
    let mut mended = bytes[..FIRST_RECORD].to_vec();
    copy_list(bytes, FIRST_RECORD, &mut mended, 0)?;
    Some(mended)
}

/// Copies the records from `start` to the end of `bytes`, and ends the list.
fn copy_list(bytes: &[u8], mut start: usize, mended: &mut Vec<u8>, depth: usize) -> Option<()> {
    while let Some(end) = number(bytes, start).filter(|&end| end != 0) {
        let name = usize::from(*bytes.get(start + RECORD_HEADER - 1)?);
        let children = number(bytes, start + 16)?.checked_add(start + RECORD_HEADER + name)?;
        let (record, copy) = (
            bytes.get(..end).filter(|_| depth < MOST_DEPTH)?,
            mended.len(),
        );
        mended.extend(record.get(start..children)?);
        if children < end {
            copy_list(record, children, mended, depth + 1)?;
        }
        let new_end = mended.len() as u64;
        mended[copy..][..8].copy_from_slice(&new_end.to_le_bytes());
        start = end;
    }
    mended.extend([0; RECORD_HEADER]);
    Some(())
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?)
        .try_into()
        .ok()
}
