//! These tests play chess through its [`Table`], and check the engine and its levels.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::engine::{Engine, Limits};
use super::*;
use crate::protocol::wire::{decode, encode};
use crate::table::Bot;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const SECOND: Duration = Duration::from_secs(1);

fn game(fen: &str, clock: &str) -> Chess {
    setup::start_position(fen).unwrap();
    let options = [
        RoomOption::new(("fen", ""), &[(fen, "")]),
        RoomOption::new(("clock", ""), &[(clock, "")]),
    ];
    let opening = Opening {
        seats: 2,
        round: 0,
        seed: 1,
    };
    Chess::start(Choices(&options), opening, &mut drop)
}

impl Chess {
    /// Plays moves that are written in SAN.
    #[track_caller]
    fn plays(mut self, moves: &str) -> Self {
        for san in moves.split_whitespace() {
            let now = self.line.now();
            let legal_moves = now.legal_moves();
            let Some(&played) = legal_moves.iter().find(|&&each| now.san(each) == san) else {
                panic!("{san} is not legal");
            };
            let seat = self.waiting_for().unwrap();
            self.act(seat, Action::Move(played), &mut drop).unwrap();
        }
        self
    }

    fn tries(&mut self, seat: u8, action: Action) -> Result<(), Illegal> {
        self.act(Seat(seat), action, &mut drop)
    }

    fn winners(&self) -> Vec<Seat> {
        self.finish().unwrap().winners
    }

    /// Returns how the game ended, or nothing if it goes on.
    fn verdict(&self) -> String {
        self.finish()
            .map(|finish| finish.detail)
            .unwrap_or_default()
    }
}

fn uci(text: &str) -> Action {
    Action::Move(text.parse().unwrap())
}

#[test]
fn perft_gives_the_published_counts() {
    assert_eq!(Position::default().perft(4), 197_281);
    for (fen, depth, count) in [
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        (
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
            4,
            422_333,
        ),
    ] {
        let position: Position = fen.parse().unwrap();
        assert_eq!(position.perft(depth), count, "{fen}");
    }
}

#[test]
fn each_ending_has_its_true_reason() {
    for (fen, moves, verdict) in [
        ("", "f3 e5 g4 Qh4#", "Black wins by checkmate"),
        ("7k/8/5K2/8/8/8/8/6Q1 w", "Qg6", "Drawn by stalemate"),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", ""),
        (
            "",
            "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8",
            "Drawn by threefold repetition",
        ),
        // A bishop could go to the en passant square, but no pawn.
        (
            "",
            "d4 a6 Bf4 a5 Be5 d5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8",
            "Drawn by threefold repetition",
        ),
        // The first time, a pawn could take en passant, so it was another position.
        ("", "e4 a6 e5 d5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", ""),
        // Here that pawn is pinned.
        (
            "4r1k1/3p4/8/4P3/8/8/8/4K1N1 b",
            "d5 Nf3 Kh8 Ng1 Kg8 Nf3 Kh8 Ng1 Kg8",
            "Drawn by threefold repetition",
        ),
        // The first time, both sides could still castle.
        (KIWIPETE, "Rb1 Rb8 Ra1 Ra8 Rb1 Rb8 Ra1 Ra8", ""),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "Ra2", ""),
        (
            "7k/8/6K1/8/8/8/8/R7 w - - 99 80",
            "Ra2",
            "Drawn by the fifty-move rule",
        ),
        (
            "7k/8/6K1/8/8/8/8/R7 w - - 99 80",
            "Ra8#",
            "White wins by checkmate",
        ),
        (
            "7k/8/8/8/8/8/r7/KN6 w",
            "Kxa2",
            "Drawn by insufficient material",
        ),
        (
            "2b4k/8/8/8/8/8/r7/KB6 w",
            "Kxa2",
            "Drawn by insufficient material",
        ),
        ("1b5k/8/8/8/8/8/r7/KB6 w", "Kxa2", ""),
        ("7k/8/8/8/8/8/r7/KNN5 w", "Kxa2", ""),
    ] {
        let game = game(fen, "off").plays(moves);
        assert_eq!(game.verdict(), verdict, "{fen} {moves}");
    }
}

#[test]
fn castling_goes_by_either_gesture_en_passant_only_at_once_and_promotion_needs_a_piece() {
    for (gesture, recorded) in [("e1g1", "e1g1"), ("e1h1", "e1g1"), ("e1a1", "e1c1")] {
        let mut game = game(KIWIPETE, "off");
        game.tries(0, uci(gesture)).unwrap();
        assert_eq!(game.line.moves()[0].to_string(), recorded);
    }

    let mut through_check = game("4k3/8/8/8/8/8/5r2/4K2R w K", "off");
    assert!(through_check.tries(0, uci("e1g1")).is_err());

    let at_once = game("", "off").plays("e4 a6 e5 d5 exd6");
    assert_eq!(at_once.line.now().count(Colour::Black, Piece::Pawn), 7);
    let mut too_late = game("", "off").plays("e4 a6 e5 d5 h3 h6");
    assert!(too_late.tries(0, uci("e5d6")).is_err());

    let mut game = game("8/P6k/8/8/8/8/7p/K7 w", "off");
    for wrong in ["a7a8", "a7a8k", "a7a8p"] {
        let refusal = game.tries(0, uci(wrong)).unwrap_err();
        assert!(refusal.0.contains("say which"));
    }
    assert_eq!(game.tries(1, uci("h2h1q")), Err(Illegal::NOT_YOUR_TURN));
    let promoted = game.plays("a8=N").line.now().at(Square::A8);
    assert_eq!(promoted, Some((Colour::White, Piece::Knight)));
}

#[test]
fn only_the_movers_clock_runs_and_a_move_adds_the_increment() {
    let mut game = game("", "3+2");
    for _ in 0..2500 {
        game.elapse(Duration::from_micros(400), &mut drop);
    }
    let mut game = game.plays("e4");
    game.elapse(5 * SECOND, &mut drop);
    assert_eq!(game.clocks.unwrap().left, [181_000, 175_000]);
    assert_eq!(game.deadline(), Some(175 * SECOND));

    game.elapse(175 * SECOND, &mut drop);
    assert_eq!(game.verdict(), "Black ran out of time");
    assert_eq!(game.winners(), [Seat(0)]);
    assert_eq!(game.tries(1, uci("e7e5")), Err(Illegal::GAME_OVER));
    assert_eq!(game.deadline(), None);
}

#[test]
fn running_out_of_time_against_a_side_that_cannot_mate_is_a_draw() {
    for (fen, is_drawn) in [
        ("7k/8/8/8/8/8/8/KQ6 w", true),
        ("6nk/8/8/8/8/8/8/KQ6 w", true),
        ("6nk/8/8/8/8/8/P7/K7 w", false),
        ("7k/7p/8/8/8/8/8/KQ6 w", false),
    ] {
        let mut game = game(fen, "1+0");
        game.elapse(60 * SECOND, &mut drop);
        let wanted = if is_drawn {
            "Drawn: White ran out of time, but Black cannot mate"
        } else {
            "White ran out of time"
        };
        assert_eq!(game.verdict(), wanted, "{fen}");
        assert_eq!(game.winners().is_empty(), is_drawn, "{fen}");
    }
}

#[test]
fn either_side_may_resign_at_any_time_and_an_offer_stands_until_it_is_answered() {
    let mut resigned = game("", "off");
    resigned.tries(1, Action::Resign).unwrap();
    assert_eq!(resigned.verdict(), "Black resigned");
    assert_eq!(resigned.winners(), [Seat(0)]);

    let mut game = game("", "off");
    assert!(game.tries(1, Action::AcceptDraw).is_err());
    game.tries(0, Action::OfferDraw).unwrap();
    assert!(game.tries(0, Action::AcceptDraw).is_err());

    let mut declined = game.clone();
    declined.tries(1, Action::DeclineDraw).unwrap();
    assert!(declined.tries(0, Action::OfferDraw).is_err());
    assert!(declined.plays("e4 e5").tries(0, Action::OfferDraw).is_ok());

    let mut game = game.plays("e4");
    let mut played_on = game.clone().plays("e5");
    assert!(played_on.tries(1, Action::AcceptDraw).is_err());
    game.tries(1, Action::AcceptDraw).unwrap();
    assert_eq!(game.verdict(), "Drawn by agreement");
}

#[test]
fn an_impossible_fen_is_refused_with_its_reason() {
    for (fen, reason) in [
        ("hello", "8 ranks"),
        ("k7/8/8/8/8/8/8/K8 w", "rank 1 has 9 squares"),
        ("k7/8/8/8/8/8/8/K6X w", "'X' is not a piece"),
        ("k7/8/8/8/8/8/8/K6R", "w or b"),
        ("8/8/8/8/8/8/8/K6R w", "Black must have one king, and has 0"),
        ("k7/8/8/8/8/8/8/K6P w", "a pawn cannot stand on h1"),
        ("kK6/8/8/8/8/8/8/7R w", "next to each other"),
        ("k7/8/8/8/8/8/8/R6K w", "Black is in check, but"),
        ("k7/8/8/8/8/8/PPPPPPPP/1QQ4K w", "White has more pieces"),
        (
            "k7/8/8/8/8/8/8/K6R w K",
            "White cannot castle without a king on e1",
        ),
        ("k7/8/8/8/8/8/8/K6R w - e6", "en passant"),
        ("k7/2N5/1N6/8/8/8/8/K6R b", "those checks"),
        ("8/8/8/R2k3R/8/8/8/K7 b", "those checks"),
        ("k7/8/8/8/8/8/8/K6R w - - x 1", "whole numbers"),
        (
            "k7/8/8/8/8/8/8/K7 w",
            "over already (Drawn by insufficient material)",
        ),
    ] {
        let refusal = Chess::check_typed("fen", fen).unwrap_err();
        assert!(refusal.contains(reason), "{fen}: {refusal}");
    }

    let usual_start_as_tag = format!(" [FEN \"{}\"] ", Position::default());
    assert!(game(&usual_start_as_tag, "off").why_unranked().is_none());
    assert!(game(KIWIPETE, "off").why_unranked().is_some());
}

#[test]
fn a_game_is_written_as_pgn() {
    let game =
        game("6k1/5ppp/8/8/8/2N3N1/8/R3K3 b Q - 0 7", "off").plays("Kh8 Nce4 Kg8 O-O-O Kh8 Rd8#");
    let header = Header {
        names: ["A \"B\"", "C\\"],
        date: "2026.01.02",
        control: Some((180, 2)),
        ending: game.ending,
    };
    assert_eq!(
        game.line.pgn(header),
        r#"[Event "Casual game"]
[Site "Hordehall"]
[Date "2026.01.02"]
[Round "-"]
[White "A \"B\""]
[Black "C\\"]
[Result "1-0"]
[TimeControl "180+2"]
[SetUp "1"]
[FEN "6k1/5ppp/8/8/8/2N3N1/8/R3K3 b Q - 0 7"]

7... Kh8 8. Nce4 Kg8 9. O-O-O Kh8 10. Rd8# {White wins by checkmate.} 1-0
"#
    );
}

#[test]
fn the_engine_finds_mates_and_tactics_and_does_not_stalemate() {
    for (fen, best, mate_in) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "a1a8", Some(1)),
        ("r6k/6pp/7N/8/8/1Q6/8/6K1 w", "b3g8", Some(2)),
        ("q3k3/8/8/3N4/8/8/7P/4K3 w", "d5c7", None),
        ("8/k1P5/2K5/8/8/8/8/8 w", "c7c8r", Some(2)),
    ] {
        let line = Line::new(fen.parse().unwrap());
        let limits = Limits {
            depth: 8,
            nodes: u64::MAX,
            blur: 0,
        };
        let result = Engine::new(16)
            .search(&line, limits, 0, &|| false, &mut |_| {})
            .unwrap();
        assert_eq!(result.best.to_string(), best, "{fen}");
        assert_eq!(result.mate_in(), mate_in, "{fen}");
    }
}

fn bots_play(mut game: Chess, levels: [u8; 2], rng: &mut ChaCha8Rng) -> Chess {
    while let Some(seat) = game.waiting_for() {
        let level = Level::new(levels[seat.index()]).unwrap();
        let action = level.choose(&game.view(Some(seat)), rng).unwrap();
        game.act(seat, action, &mut drop).unwrap();
    }
    game
}

#[test]
fn each_level_that_needs_no_clock_beats_the_one_below_and_a_rook_is_enough_to_mate() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for level in 2..=5 {
        let mut half_points = 0;
        for round in 0..12 {
            let stronger = Seat(round % 2);
            let mut levels = [level - 1; 2];
            levels[stronger.index()] = level;
            let finished = bots_play(game("", "off"), levels, &mut rng);
            half_points += match finished.winners().first() {
                Some(&winner) if winner == stronger => 2,
                Some(_) => 0,
                None => 1,
            };
        }
        assert!(
            half_points >= 16,
            "level {level} scored {half_points} of 24"
        );
    }

    let rook_up = game("8/8/8/4k3/8/8/8/R3K3 w", "off");
    let finished = bots_play(rook_up, [5, 5], &mut rng);
    assert_eq!(finished.verdict(), "White wins by checkmate");
}

#[test]
fn a_bot_takes_a_draw_only_when_it_stands_worse() {
    for (fen, takes) in [
        ("k7/p7/8/8/8/8/7P/KQ6 b", true),
        ("kq6/p7/8/8/8/8/7P/K7 b", false),
    ] {
        let mut game = game(fen, "off");
        game.tries(0, Action::OfferDraw).unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let answer = Level::TOP.choose(&game.view(Some(Seat(1))), &mut rng);
        assert_eq!(answer == Some(Action::AcceptDraw), takes);
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn every_position_of_a_random_game_survives_its_fen_and_the_game_its_save(seed: u64) {
        let mut game = game("", "5+3");
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        while let Some(seat) = game.waiting_for() {
            let now = game.line.now();
            let reread: Position = now.to_string().parse().unwrap();
            prop_assert_eq!(reread.repetition_key(), now.repetition_key());

            let played = *now.legal_moves().choose(&mut rng).unwrap();
            game.act(seat, Action::Move(played), &mut drop).unwrap();
            game.elapse(SECOND, &mut drop);
        }

        let loaded = Chess::load(decode(&encode(&game.save())).unwrap()).unwrap();
        prop_assert_eq!(loaded.view(None), game.view(None));
    }
}
