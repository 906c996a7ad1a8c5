//! Reads the numbers, strings and lists that both formats are made of.

use super::{Fault, Reading};

const TOO_SHORT: Fault = Fault::Damaged("it ends too soon");

pub struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    pub fn at(bytes: &'a [u8], offset: usize) -> Reading<Cursor<'a>> {
        bytes.get(offset..).map(Cursor).ok_or(TOO_SHORT)
    }

    pub fn take(&mut self, len: usize) -> Reading<&'a [u8]> {
        self.0.split_off(..len).ok_or(TOO_SHORT)
    }

    fn array<const LEN: usize>(&mut self) -> Reading<[u8; LEN]> {
        let (first, rest) = self.0.split_first_chunk().ok_or(TOO_SHORT)?;
        self.0 = rest;
        Ok(*first)
    }

    pub fn u8(&mut self) -> Reading<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Reading<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Reading<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Seven bits to a byte, the lowest first. Bit 7 says that another byte follows.
    pub fn varint(&mut self) -> Reading<usize> {
        let mut number = 0_u64;
        for shift in (0..35).step_by(7) {
            let byte = self.u8()?;
            number |= u64::from(byte & 0x7F) << shift;
            if let (..0x80, Ok(number)) = (byte, u32::try_from(number)) {
                return Ok(number as usize);
            }
        }
        Err(Fault::Damaged("a number has more than 32 bits"))
    }

    pub fn string(&mut self) -> Reading<&'a [u8]> {
        let len = self.varint()?;
        self.take(len)
    }

    /// A count, and so many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Reading<T>) -> Reading<Vec<T>> {
        (0..self.varint()?).map(|_| item(self)).collect()
    }

    /// Checks the version that follows a magic number, and skips the flags after it.
    pub fn heading(&mut self, magic: &[u8; 4], version: u16) -> Reading {
        if self.array()? != *magic {
            return Err(Fault::Damaged("a member is not an object file"));
        }
        match self.u16()? {
            found if found == version => self.u16().map(drop),
            found => Err(Fault::Version(found)),
        }
    }
}

/// The entry of a list that a number in the file stands for.
pub fn entry<T: Copy>(list: &[T], index: usize) -> Reading<T> {
    let missing = Fault::Damaged("it refers to an entry that it does not have");
    list.get(index).copied().ok_or(missing)
}
