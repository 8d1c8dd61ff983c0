//! These tests check Uno's questions and answers, its test cases, and the tuning of its best bot.

use rand::SeedableRng;

use super::*;
use crate::tournament::faults::FaultKind;

const CASE: &str = "RED NUMBER 5,BLUE SKIP -1,NONE WILD -1\nNONE WILD_D4 -1\nBLUE\n1,2\n-------\n";

fn read(text: &str) -> anyhow::Result<Vec<Case<Uno>>> {
    case_file::parse(text, 4, &mut ChaCha8Rng::seed_from_u64(1))
}

#[test]
fn each_wrong_answer_is_told_apart() {
    let [play, name] = &read(CASE).unwrap()[0][..] else {
        panic!("a hand with a wild is two questions")
    };
    assert_eq!(
        Uno::describe_situation(play),
        "Hand [R5, BS, W], up card W4, blue called"
    );
    assert_eq!(Uno::judge_answer(play, "1"), Ok(Action::PlayAt(1)));
    assert_eq!(
        Uno::judge_answer(name, "g"),
        Ok(Action::Name(Colour::Green))
    );

    for (view, answer, kind) in [
        (play, "0", FaultKind::IllegalCard),
        (play, "-1", FaultKind::Pass),
        (play, "3", FaultKind::OutOfRange),
        (play, "257", FaultKind::OutOfRange),
        (play, "-2", FaultKind::OutOfRange),
        (play, "None", FaultKind::Nonsense),
        (name, "NONE", FaultKind::NoColour),
        (name, "null", FaultKind::NoColour),
    ] {
        let fault = Uno::judge_answer(view, answer).unwrap_err();
        assert_eq!(fault.kind, kind, "{answer}");
    }
}

#[test]
fn a_question_lists_the_players_from_the_next_to_the_one_asked() {
    let mut view = read(CASE).unwrap().remove(0).remove(0);
    for (number, player) in (1..).zip(&mut view.players) {
        player.cards = number;
        player.total = 10 * u32::from(number);
        player.clues.named = None;
    }
    view.players[0].clues.named = Some(Colour::Blue);
    view.turn = Seat(1);
    view.clockwise = false;
    view.discards = vec![Card::DECK[0], Card::DECK[24]];

    let mut line = String::new();
    Uno::write_question(&view, 7, &mut line);
    assert_eq!(
        line,
        "play 7 hand=R5,BS,W up=W4 called=B cards=1,4,3,2 scores=10,40,30,20 colors=B,N,N,N played=R0,R+2"
    );
}

#[test]
fn a_broken_file_of_cases_is_told_by_line() {
    for (from, to, complaint) in [
        (
            "BLUE SKIP",
            "BLUE HOP",
            "line 1: \"BLUE HOP -1\" is not a card",
        ),
        ("\nBLUE\n", "\nNONE\n", "line 3: \"NONE\" is not a colour"),
        (
            "1,2",
            "0,2",
            "line 4: the indexes that can be played are [1, 2], not [0, 2]",
        ),
        ("1,2\n", "", "line 1: a case needs"),
    ] {
        let error = read(&CASE.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(complaint), "{error}");
    }

    let untidy = CASE
        .to_lowercase()
        .replace('\n', " \n\n")
        .replace(',', " ; ");
    assert!(read(&untidy).is_ok());
}

#[test]
fn random_cases_include_large_hands_nothing_to_play_and_naming_with_no_cards() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let views: Vec<View> = (0..2000)
        .flat_map(|_| Uno::random_case(4, &mut rng))
        .collect();
    let at_stage = |stage| views.iter().filter(move |view| view.stage == stage);

    assert!(at_stage(Stage::Choosing).any(|view| view.hand.len() == 20));
    assert!(at_stage(Stage::Choosing).any(|view| view.playable().count() == 0));
    assert!(at_stage(Stage::Naming).any(|view| view.hand.is_empty()));
    for view in at_stage(Stage::Choosing) {
        let own_cards = view.players[view.turn.index()].cards;
        assert_eq!(usize::from(own_cards), view.hand.len());
    }
}

#[test]
fn tuning_learns_to_win_more_than_its_share() {
    let mut shares = Vec::new();
    tune::learn(30, 1, |share| shares.push(share));
    assert!(shares[0] < 0.27, "{shares:?}");
    assert!(shares[29] > 0.29, "{shares:?}");
}
