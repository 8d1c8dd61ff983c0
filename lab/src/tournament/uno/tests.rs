use rand::SeedableRng;

use super::*;

fn read(text: &str) -> anyhow::Result<Vec<Vec<View>>> {
    cases::read(text, 4, &mut ChaCha8Rng::seed_from_u64(1))
}

const CASE: &str = "RED NUMBER 5,BLUE SKIP -1,NONE WILD -1\nNONE WILD_D4 -1\nBLUE\n1,2\n-------\n";

#[test]
fn each_wrong_answer_is_told_apart() {
    let [play, name] = &read(CASE).unwrap()[0][..] else {
        panic!("a hand with a wild is two questions")
    };
    assert_eq!(
        Uno::situation(play),
        "Hand [R5, BS, W], up card W4, blue called"
    );
    assert_eq!(
        (Uno::judge(play, "1"), Uno::judge(name, "g")),
        (Ok(Action::PlayAt(1)), Ok(Action::Name(Colour::Green)))
    );
    for (view, answer, kind) in [
        (play, "0", Kind::IllegalCard),
        (play, "-1", Kind::Pass),
        (play, "3", Kind::OutOfRange),
        (play, "257", Kind::OutOfRange),
        (play, "-2", Kind::OutOfRange),
        (play, "None", Kind::Nonsense),
        (name, "NONE", Kind::NoColour),
        (name, "null", Kind::NoColour),
    ] {
        assert_eq!(Uno::judge(view, answer).unwrap_err().kind, kind, "{answer}");
    }
}

#[test]
fn a_question_lists_the_players_from_the_next_to_the_one_asked() {
    let mut view = read(CASE).unwrap().remove(0).remove(0);
    for (nth, player) in (1..).zip(&mut view.players) {
        player.cards = nth;
        player.total = 10 * u32::from(nth);
        player.clues.named = (nth == 1).then_some(Colour::Blue);
    }
    view.turn = Seat(1);
    view.clockwise = false;
    view.discards = vec![Card::DECK[0], Card::DECK[24]];
    let mut line = String::new();
    Uno::ask(&view, 7, &mut line);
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
    assert!(
        read(
            &CASE
                .to_lowercase()
                .replace('\n', " \n\n")
                .replace(',', " ; ")
        )
        .is_ok()
    );
}

#[test]
fn random_cases_include_large_hands_nothing_to_play_and_naming_with_no_cards() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let views: Vec<View> = (0..2000).flat_map(|_| Uno::case(4, &mut rng)).collect();
    let choosing = || views.iter().filter(|view| view.stage == Stage::Choosing);
    assert!(
        choosing().any(|view| view.hand.len() == 20)
            && choosing().any(|view| view.playable().count() == 0)
    );
    assert!(
        choosing()
            .all(|view| usize::from(view.players[view.turn.index()].cards) == view.hand.len())
    );
    assert!(
        views
            .iter()
            .any(|view| view.stage == Stage::Naming && view.hand.is_empty())
    );
}

#[test]
fn tuning_learns_to_win_more_than_its_share() {
    let mut shares = Vec::new();
    tune::learn(30, 1, |share| shares.push(share));
    assert!(shares[0] < 0.27 && shares[29] > 0.29, "{shares:?}");
}
