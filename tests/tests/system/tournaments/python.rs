//! Strategies in Python, through our helper.

use super::*;

/// A strategy that does `before`, and then plays like `first`.
fn strategy(top: &str, before: &str) -> String {
    format!(
        "import hordehall
{top}
class Mine(hordehall.UnoStrategy):
    def play(self, hand, up, called, state):
        {before}
        return next((i for i, card in enumerate(hand) if card.can_play_on(up, called)), -1)
    def call_color(self, hand):
        return hordehall.Color.RED
hordehall.run(Mine)
"
    )
}

#[test]
#[ignore = "needs Python"]
fn the_starters_pass_their_tests() {
    let class = Class::new();
    for game in ["uno", "greed"] {
        class.json(&format!("{game} new my_{game} --lang python"));
        assert_eq!(
            class.json(&format!(
                "{game} test my_{game}.py --random-cases 2000 --games 100"
            ))["passed"],
            true
        );
    }
    let (passed, said) = class.run("greed test my_uno.py --random-cases 1 --games 1");
    assert!(
        !passed && said.contains("must be a hordehall.GreedStrategy"),
        "{said}"
    );
}

#[test]
#[ignore = "needs Python"]
fn python_copies_of_first_play_the_very_same_games_whatever_else_they_do() {
    let class = Class::new();
    let noisy = strategy(
        "print('café', end='')",
        "print('answer 0 9'); assert state.cards_in_hands[-1] == len(hand)",
    );
    class.write(
        "noisy.py",
        noisy
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    class
        .write("cheat.py", strategy("", "hand.pop()"))
        .write("throws.py", strategy("", "1 / 0"));
    let counts = "self.n = getattr(self, 'n', None) or GAMES.append(0) or len(GAMES); assert self.n == len(GAMES)";
    class.write("counts.py", strategy("GAMES = []", counts));
    let report = class.json("uno sim noisy.py cheat.py throws.py counts.py --games 250 --seed 1");
    assert_eq!(
        scores(&report),
        scores(&class.json("uno sim first first first first --games 250 --seed 1"))
    );
    assert_eq!(
        [0, 1, 2, 3].map(|seat| fault_kinds(&report["players"][seat])),
        [&[][..], &["cheat"], &["exception"], &[]]
    );
    assert_eq!(
        report["players"][2]["fault_examples"][0]["what"],
        "It threw ZeroDivisionError: division by zero, at line 5 of throws.py."
    );
}

#[test]
#[ignore = "needs Python"]
fn a_syntax_error_is_told_by_line_and_a_strategy_that_is_always_slow_is_given_up_on() {
    let class = Class::new();
    class
        .write("typo.py", strategy("", "if"))
        .write("slow.py", strategy("import time", "time.sleep(0.05)"));
    let (passed, said) = class.run("uno sim typo.py first");
    assert!(
        !passed && said.contains("File \"typo.py\", line 5"),
        "{said}"
    );
    let report = class.json("uno sim slow.py first --games 10000 --timeout 0.5");
    assert_eq!(fault_kinds(&report["players"][0]), ["hang", "not_asked"]);
}
