//! Nearly every enemy that dies has had a track until now, so its death need only point to that.

use super::MAX_LIST_LENGTH;
use super::lists::FrameContext;
use super::packing::{Packer, Unpacker, garbled, to_signed, to_unsigned};
use super::views::{Death, Pixel};
use crate::protocol::wire::WireError;

/// Writes `deaths`, given the death that each track that has just ended would have if it had died
/// where it was heading. Both are in order of id.
pub(super) fn write(
    packer: &mut Packer,
    deaths: &[Death],
    foreseen: &[Death],
    context: FrameContext,
) {
    let [count, tracks, across, down] = packer.columns.take();
    let strangers = packer.columns.take();
    packer.write_number(count, deaths.len() as u32);

    let mut foreseen = foreseen;
    for death in deaths {
        let passed = foreseen.partition_point(|each| each.enemy < death.enemy);
        let own = foreseen.get(passed);
        if let Some(own) = own.filter(|own| own.enemy == death.enemy && own.kind == death.kind) {
            let [x, y] = death.at.offset_from(own.at);
            packer.write_number(tracks, passed as u32 + 1);
            packer.write_signed(across, x);
            packer.write_signed(down, y);
            foreseen = &foreseen[passed + 1..];
        } else {
            let [x, y] = death.at.offset_from(context.origin).map(to_unsigned);
            packer.write_number(tracks, 0);
            packer.write_row(strangers, [death.enemy, death.kind.into(), x, y]);
        }
    }
}

pub(super) fn read(
    unpacker: &mut Unpacker,
    foreseen: &[Death],
    context: FrameContext,
) -> Result<Vec<Death>, WireError> {
    let [count, tracks, across, down] = unpacker.columns.take();
    let strangers = unpacker.columns.take();
    let count = unpacker.read_count(count, MAX_LIST_LENGTH)?;

    let mut foreseen = foreseen.iter();
    let mut read_one = || match unpacker.read_number(tracks)?.checked_sub(1) {
        Some(passed) => {
            let own = *foreseen.nth(passed as usize).ok_or_else(garbled)?;
            let x = unpacker.read_signed(across)?;
            let y = unpacker.read_signed(down)?;
            let at = Pixel::from_offset(own.at, x, y);
            Ok(Death { at, ..own })
        }
        None => {
            let [enemy, kind, x, y] = unpacker.read_row(strangers)?;
            Ok(Death {
                enemy,
                kind: kind as u8,
                at: Pixel::from_offset(context.origin, to_signed(x), to_signed(y)),
            })
        }
    };
    (0..count).map(|_| read_one()).collect()
}
