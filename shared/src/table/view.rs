//! A view travels under its game's first tag, and under a second one with what more a table needs
//! that has turned on further rules. So a client that knows only the first can play all the rest.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::protocol::wire::{self, WireError};
use crate::protocol::{Payload, Tagged};

pub trait TableView: Tagged + Clone + Send {
    const TAG_WITH_EXTRA: u16;

    /// This holds the fields that the view's own encoding skips.
    type Extra: Serialize + DeserializeOwned + Default + PartialEq;

    fn extra(&self) -> Self::Extra;

    fn set_extra(&mut self, extra: Self::Extra);

    fn to_payload(&self) -> Payload {
        let extra = self.extra();
        if extra == Self::Extra::default() {
            return Payload::of(self);
        }
        Payload {
            tag: Self::TAG_WITH_EXTRA,
            bytes: wire::encode(&(self, extra)),
        }
    }

    fn from_payload(payload: &Payload) -> Result<Self, WireError> {
        if payload.tag != Self::TAG_WITH_EXTRA {
            return payload.read();
        }
        let (mut view, extra): (Self, Self::Extra) = wire::decode(&payload.bytes)?;
        view.set_extra(extra);
        Ok(view)
    }
}
