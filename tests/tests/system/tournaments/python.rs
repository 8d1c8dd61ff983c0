//! Strategies in Python play through the `hordehall` module that the lab gives them.

use super::class_folder::{ClassFolder, Run};
use super::report::{fault_kinds, first_fault, scores};

/// Returns a strategy that does `before`, and then plays like `first`.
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
    let class = ClassFolder::new();
    for game in ["uno", "greed"] {
        class.json(&format!("{game} new my_{game} --lang python"));
        let marks = class.json(&format!(
            "{game} test my_{game}.py --random-cases 2000 --games 100"
        ));
        assert_eq!(marks["passed"], true);
    }
    let Run { succeeded, said } = class.run("greed test my_uno.py --random-cases 1 --games 1");
    assert!(!succeeded, "{said}");
    assert!(said.contains("must be a hordehall.GreedStrategy"), "{said}");
}

#[test]
#[ignore = "needs Python"]
fn python_copies_of_first_play_the_very_same_games_whatever_else_they_do() {
    let class = ClassFolder::new();
    let noisy = strategy(
        "print('café', end='')",
        "print('answer 0 9'); assert state.cards_in_hands[-1] == len(hand)",
    );
    let crlf = noisy.replace('\n', "\r\n");
    let utf16: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
    class.write("noisy.py", utf16);
    class.write("cheat.py", strategy("", "hand.pop()"));
    class.write("throws.py", strategy("", "1 / 0"));
    let counts = "self.n = getattr(self, 'n', None) or GAMES.append(0) or len(GAMES); assert self.n == len(GAMES)";
    class.write("counts.py", strategy("GAMES = []", counts));
    let report = class.json("uno sim noisy.py cheat.py throws.py counts.py --games 250 --seed 1");
    assert_eq!(
        scores(&report),
        scores(&class.json("uno sim first first first first --games 250 --seed 1"))
    );
    assert_eq!(fault_kinds(&report, 0), [""; 0]);
    assert_eq!(fault_kinds(&report, 1), ["cheat"]);
    assert_eq!(fault_kinds(&report, 2), ["exception"]);
    assert_eq!(fault_kinds(&report, 3), [""; 0]);
    assert_eq!(
        first_fault(&report, 2)["what"],
        "It threw ZeroDivisionError: division by zero, at line 5 of throws.py."
    );
}

#[test]
#[ignore = "needs Python"]
fn a_syntax_error_is_told_by_line_and_a_strategy_that_is_always_slow_is_given_up_on() {
    let class = ClassFolder::new();
    class.write("typo.py", strategy("", "if"));
    class.write("slow.py", strategy("import time", "time.sleep(0.05)"));
    let Run { succeeded, said } = class.run("uno sim typo.py first");
    assert!(!succeeded, "{said}");
    assert!(said.contains("File \"typo.py\", line 5"), "{said}");
    let report = class.json("uno sim slow.py first --games 10000 --timeout 0.5");
    assert_eq!(fault_kinds(&report, 0), ["hang", "not_asked"]);
}
