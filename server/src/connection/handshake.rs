//! Who is this? The client signs a fresh challenge with the key that its name is tied to.

use ed25519_dalek::{Signature, VerifyingKey};
use hordehall_shared::games::GameKind;
use hordehall_shared::names::{NameError, PlayerName};
use hordehall_shared::protocol::{
    ClientMessage, REVISION, Reason, ServerMessage, password_proof, signed_bytes,
};
use sha2::{Digest, Sha256};

use super::{End, Inbox, Member, Outbox};
use crate::admin::ban_notice;
use crate::gate::Address;
use crate::hall::Hall;

pub(super) async fn greet(
    hall: &Hall,
    inbox: &mut Inbox,
    address: Address,
    outbox: Outbox,
) -> Result<Member, End> {
    let nonce = rand::random();
    outbox.send(ServerMessage::Challenge {
        revision: REVISION,
        nonce,
    });
    let ClientMessage::Hello {
        name,
        public_key,
        signature,
        password,
        ..
    } = inbox.next().await?
    else {
        return Err(Reason::BAD_MESSAGE
            .because("A client must say hello first.")
            .into());
    };
    VerifyingKey::from_bytes(&public_key)
        .and_then(|key| {
            key.verify_strict(
                &signed_bytes(&nonce, &name),
                &Signature::from_bytes(&signature),
            )
        })
        .map_err(|_| {
            Reason::BAD_MESSAGE.because("Your client's signature does not match its key.")
        })?;

    if let Some(right) = &hall.policy.password {
        let given =
            password.ok_or_else(|| Reason::PASSWORD.because("This server needs a password."))?;
        // Comparing hashes, the time taken says nothing about the proof.
        let is_right = Sha256::digest(given) == Sha256::digest(password_proof(&nonce, &right.0));
        hall.gate.guess(address, || {
            is_right
                .then_some(())
                .ok_or_else(|| Reason::PASSWORD.because("That password is wrong."))
        })?;
    }
    let wanted: PlayerName = name.parse()?;
    let longest = hall.policy.limits.name_characters.0;
    if wanted.as_str().chars().count() > longest {
        return Err(NameError::TooLong(longest).into());
    }
    if let Some(reason) = hall.store.ban_on(&wanted, public_key, address).await? {
        return Err(Reason::UNWELCOME.because(ban_notice(&reason)).into());
    }
    let name = hall
        .store
        .claim_name(&wanted, public_key)
        .await?
        .ok_or_else(|| {
            Reason::NAME_TAKEN.because(format!(
                "The name {wanted} belongs to someone else on this server; pick another."
            ))
        })?;
    outbox.send(ServerMessage::Welcome {
        name: name.to_string(),
        games: GameKind::ALL.map(Into::into).into(),
    });
    Ok(Member::new(name, public_key, address, outbox))
}
