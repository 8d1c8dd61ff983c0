//! This module collects a named sample of each message, and checks that each decodes to itself.

use std::collections::BTreeMap;
use std::fmt::Debug;

use hordehall_shared::protocol::{Payload, Tagged, wire};
use hordehall_shared::table::TableView;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Default)]
pub(crate) struct Samples {
    hex_by_name: BTreeMap<String, String>,
}

impl Samples {
    /// Returns the samples as `wire_bytes.txt` holds them.
    pub(crate) fn lines(&self) -> Vec<String> {
        self.hex_by_name
            .iter()
            .map(|(name, hex)| format!("{name} {hex}"))
            .collect()
    }

    pub(crate) fn add<T>(&mut self, name: &str, value: &T)
    where
        T: Serialize + DeserializeOwned + PartialEq + Debug,
    {
        let bytes = wire::encode(value);
        assert_eq!(&wire::decode::<T>(&bytes).unwrap(), value);

        let earlier = self.hex_by_name.insert(name.into(), hex::encode(bytes));
        assert!(earlier.is_none(), "two samples are called {name}");
    }

    /// Adds one side's messages, and checks that they are every variant in order, up to `unknown`.
    pub(crate) fn add_messages<T>(&mut self, side: &str, messages: &[T], unknown: T)
    where
        T: Serialize + DeserializeOwned + PartialEq + Debug,
    {
        for (number, message) in messages.iter().enumerate() {
            assert_variant_number(message, number);
            self.add(&format!("{side}.{}", variant_name(message)), message);
        }
        assert_variant_number(&unknown, messages.len());

        let from_a_later_revision = [200, 1, 2];
        assert_eq!(wire::decode::<T>(&from_a_later_revision).unwrap(), unknown);
    }

    /// Adds every variant of an enum, in one line.
    pub(crate) fn add_payloads(&mut self, name: &str, values: &[impl Tagged]) {
        let payloads: Vec<Payload> = values.iter().map(Payload::of).collect();
        self.add(name, &payloads);
    }

    /// Adds a table's view under the tag that carries its further rules.
    pub(crate) fn add_view_with_extra<V>(&mut self, name: &str, view: &V)
    where
        V: TableView + PartialEq + Debug,
    {
        let payload = view.to_payload();
        assert_eq!(payload.tag, V::TAG_WITH_EXTRA);
        assert_eq!(&V::from_payload(&payload).unwrap(), view);
        self.add(name, &payload);
    }

    pub(crate) fn add_payload(&mut self, name: &str, value: &impl Tagged) {
        self.add(name, &Payload::of(value));
    }
}

fn assert_variant_number(message: &(impl Serialize + Debug), number: usize) {
    let first_byte = usize::from(wire::encode(message)[0]);
    assert_eq!(first_byte, number, "a sample is missing before {message:?}");
}

fn variant_name(message: &impl Debug) -> String {
    let debug = format!("{message:?}");
    debug
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect()
}
