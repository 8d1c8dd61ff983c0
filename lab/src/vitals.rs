//! The tools that load a server ask it how much it has used.

use hordehall_link::{Link, State};
use hordehall_shared::protocol::{ClientMessage, Vitals};

use crate::online::answer;

pub(crate) async fn ask_vitals(link: &Link) -> anyhow::Result<Vitals> {
    let before = link.state().vitals_answers;
    link.send(ClientMessage::AskVitals);

    let new_vitals = |state: &State| {
        if state.vitals_answers == before {
            return None;
        }
        state.vitals
    };
    answer(link.until(new_vitals)).await
}
