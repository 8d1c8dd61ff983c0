//! Who is this? The client signs a fresh challenge with the key that its name is tied to.

use ed25519_dalek::{Signature, VerifyingKey};
use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{ClientMessage, REVISION, Reason, ServerMessage, signed_bytes};

use super::{End, Inbox, Outbox};
use crate::hall::Hall;

pub(super) async fn greet(hall: &Hall, inbox: &mut Inbox, outbox: &Outbox) -> Result<PlayerName, End> {
    let nonce = rand::random();
    outbox.send(ServerMessage::Challenge { revision: REVISION, nonce });
    let ClientMessage::Hello { name, public_key, signature, .. } = inbox.next().await? else {
        return Err(Reason::BAD_MESSAGE.because("A client must say hello first.").into());
    };
    VerifyingKey::from_bytes(&public_key)
        .and_then(|key| key.verify_strict(&signed_bytes(&nonce, &name), &Signature::from_bytes(&signature)))
        .map_err(|_| Reason::BAD_MESSAGE.because("Your client's signature does not match its key."))?;

    let wanted: PlayerName = name.parse()?;
    let name = hall.store.claim_name(&wanted, public_key).await?.ok_or_else(|| {
        Reason::NAME_TAKEN
            .because(format!("The name {wanted} belongs to someone else on this server; pick another."))
    })?;
    outbox
        .send(ServerMessage::Welcome { name: name.to_string(), games: GameKind::ALL.map(Into::into).into() });
    Ok(name)
}
