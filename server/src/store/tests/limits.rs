//! These tests check the limits on names, and on the bytes that players store.

use std::net::IpAddr;

use hordehall_shared::protocol::Reason;

use super::*;
use crate::settings::Limit;

on_both!(
    a_new_name_may_not_look_like_a_stored_one_and_stored_names_keep_working,
    a_key_and_an_address_have_only_so_many_names_but_this_computer_has_no_limit,
    bytes_are_limited_and_the_last_of_them_are_for_those_who_have_stored_little,
    an_autosave_replaces_the_earlier_one_of_its_sitting_and_no_other,
);

fn from(host: u8) -> Claimant {
    Claimant::Player(IpAddr::from([192, 0, 2, host]).into())
}

async fn with_limits(store: &Store, limits: Limits) -> Store {
    let opened = Store::open(store.database.clone(), limits, GAMES.into());
    opened.await.unwrap()
}

fn refusal<T>(outcome: Result<T, StoreError>) -> Option<String> {
    match outcome {
        Ok(_) => None,
        Err(StoreError::Refused(refusal)) => Some(refusal.text),
        Err(other) => panic!("{other}"),
    }
}

async fn a_new_name_may_not_look_like_a_stored_one_and_stored_names_keep_working(store: &Store) {
    for stored in ["Cog", "\u{301}", "B\u{43e}"] {
        let imported = store
            .claim_name(&name(stored), [3; 32], Claimant::Host)
            .await;
        assert!(imported.unwrap().is_some());
        let again = store.claim_name(&name(stored), [3; 32], from(1)).await;
        assert!(again.unwrap().is_some());
    }

    // This is how an earlier release has left its names.
    execute(store, "UPDATE players SET look = '', key_look = ''").await;
    let lookalike = name("\u{410}da");
    let Err(StoreError::Refused(refusal)) = store.claim_name(&lookalike, BOS_KEY, HERE).await
    else {
        panic!("the name was allowed");
    };
    assert_eq!(refusal.reason, Reason::NAME_TAKEN);
    assert!(store.claim_name(&lookalike, ADAS_KEY, HERE).await.is_ok());
}

async fn a_key_and_an_address_have_only_so_many_names_but_this_computer_has_no_limit(
    store: &Store,
) {
    let limits = Limits {
        names_per_key: Limit(2),
        names_per_address: Limit(3),
        ..Limits::default()
    };
    let store = &with_limits(store, limits).await;
    let claim = async |typed: &str, key: u8, claimant| {
        refusal(store.claim_name(&name(typed), [key; 32], claimant).await)
    };
    assert_eq!(claim("One", 7, from(1)).await, None);
    assert_eq!(claim("Two", 7, from(1)).await, None);
    assert!(
        claim("Three", 7, from(2))
            .await
            .unwrap()
            .contains("2 names")
    );
    assert_eq!(claim("Three", 8, from(1)).await, None);
    assert!(
        claim("Four", 9, from(1))
            .await
            .unwrap()
            .contains("3 new names")
    );
    assert_eq!(claim("One", 7, from(1)).await, None);
    assert_eq!(claim("Four", 7, HERE).await, None);

    execute(
        store,
        "UPDATE players SET joined_at = joined_at - 31 * 86400",
    )
    .await;
    assert_eq!(claim("Five", 9, from(1)).await, None);
}

async fn bytes_are_limited_and_the_last_of_them_are_for_those_who_have_stored_little(
    store: &Store,
) {
    let limits = Limits {
        megabytes_per_player: Limit(2),
        megabytes_per_address: Limit(3),
        megabytes_in_all: Limit(5),
        ..Limits::default()
    };
    let store = &with_limits(store, limits).await;
    for (player, key, host) in [("One", 7, 1), ("Two", 8, 1), ("Three", 9, 2)] {
        let claimed = store.claim_name(&name(player), [key; 32], from(host)).await;
        claimed.unwrap();
    }
    let save = async |owner: &str, slot: &str, kilobytes: usize| {
        let mut save = sample(1, &[]);
        save.packed.document = vec![0; kilobytes << 10];
        refusal(store.save_slot(&name(owner), &name(slot), save, true).await)
    };

    assert_eq!(save("One", "a", 2000).await, None);
    assert!(
        save("One", "b", 100)
            .await
            .unwrap()
            .starts_with("A player can store 2 MB")
    );
    assert_eq!(save("Two", "a", 1000).await, None);
    assert!(save("Two", "b", 100).await.unwrap().contains("one address"));
    assert_eq!(save("Three", "a", 830).await, None);
    assert!(
        save("Three", "b", 100)
            .await
            .unwrap()
            .contains("short of space")
    );

    assert_eq!(save("Ada", "small", 30).await, None);
    assert_eq!(
        save("Three", "a", 830).await,
        None,
        "it is no larger than before"
    );
    assert_eq!(store.slots(None).await.unwrap().len(), 4);
}

async fn an_autosave_replaces_the_earlier_one_of_its_sitting_and_no_other(store: &Store) {
    let first = left_by(code("KTPW"), sample(1, &[]));
    let later = PlayerAutosave {
        save: sample(2, &[]).into(),
        ..first.clone()
    };
    let another = left_by(code("KTPW"), sample(3, &[]));
    for autosave in [first, later, another] {
        store.give_autosave(name("Ada"), autosave).await.unwrap();
    }
    assert_eq!(store.slots(None).await.unwrap().len(), 2);
    assert_eq!(slot_state(store, "Ada", "Autosave KTPW").await.unwrap(), 2);
    assert_eq!(
        slot_state(store, "Ada", "Autosave KTPW 2").await.unwrap(),
        3
    );
}
