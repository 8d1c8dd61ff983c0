//! These functions make the requests that tests send most, so that each fits on a line.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::ClientMessage;

pub fn create_room(game: &str) -> ClientMessage {
    ClientMessage::CreateRoom { game: game.into() }
}

pub fn create_private_room(game: &str) -> ClientMessage {
    ClientMessage::CreatePrivateRoom { game: game.into() }
}

pub fn join(code: &str) -> ClientMessage {
    ClientMessage::JoinRoom {
        code: code.into(),
        watch: false,
    }
}

pub fn watch(code: &str) -> ClientMessage {
    ClientMessage::JoinRoom {
        code: code.into(),
        watch: true,
    }
}

pub fn choose(option: &str, choice: &str) -> ClientMessage {
    ClientMessage::Choose {
        option: option.into(),
        choice: choice.into(),
    }
}

pub fn prefer(role: &str) -> ClientMessage {
    ClientMessage::Prefer { role: role.into() }
}

pub fn add_bot(kind: &str) -> ClientMessage {
    ClientMessage::AddBot { kind: kind.into() }
}

pub fn give_seat(seat: Seat, to: &str) -> ClientMessage {
    ClientMessage::GiveSeat {
        seat,
        to: to.into(),
    }
}

pub fn kick(name: &str) -> ClientMessage {
    ClientMessage::Kick { name: name.into() }
}

pub fn say(text: &str) -> ClientMessage {
    ClientMessage::Say { text: text.into() }
}

/// This request overwrites a slot of the same name.
pub fn save(slot: &str) -> ClientMessage {
    ClientMessage::Save {
        slot: slot.into(),
        overwrite: true,
    }
}

pub fn load(slot: &str) -> ClientMessage {
    ClientMessage::Load { slot: slot.into() }
}

pub fn rename_slot(from: &str, to: &str) -> ClientMessage {
    ClientMessage::RenameSlot {
        from: from.into(),
        to: to.into(),
    }
}

pub fn delete_slot(slot: &str) -> ClientMessage {
    ClientMessage::DeleteSlot { slot: slot.into() }
}
