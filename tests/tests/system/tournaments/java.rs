//! The lab takes students' Java files as they come.

use std::process::Command;

use hordehall_tests::{error_line, request};

use super::class_folder::{ClassFolder, Run};
use super::live_table::play_live;
use super::report::{column, fault_kinds, first_fault, scores};

const FIRST_LEGAL: &str = "for (int i = 0; i < hand.size(); i++) if (hand.get(i).canPlayOn(up, called)) return i; return -1;";

/// Returns a strategy that does `before`, and then plays like `first`.
pub(super) fn strategy(name: &str, members: &str, before: &str) -> String {
    format!(
        "import java.util.*;
public class {name}_UnoPlayer implements UnoPlayer {{ {members}
    public int play(List<Card> hand, Card up, Color called, GameState state) {{
        {before}
        {FIRST_LEGAL}
    }}
    public Color callColor(List<Card> hand) {{ return Color.RED; }}
}}"
    )
}

impl ClassFolder {
    pub(super) fn write_strategy(&self, name: &str, members: &str, before: &str) {
        self.write(
            &format!("{name}_UnoPlayer.java"),
            strategy(name, members, before),
        );
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_starter_compiles_by_itself_and_passes_its_test() {
    let class = ClassFolder::new();
    assert_eq!(
        class.json("uno new Ada --lang java")["file"],
        "uno/Ada_UnoPlayer.java"
    );
    let files =
        ["Ada_UnoPlayer", "Card", "GameState", "UnoPlayer"].map(|name| format!("uno/{name}.java"));
    let mut javac = Command::new("javac");
    javac.args(["-Xlint:all", "-Werror"]).args(files);
    // A bare system sets no locale, and without one javac cannot read the folder's accent.
    javac.current_dir(class.path()).env("LC_ALL", "C.UTF-8");
    assert!(javac.status().unwrap().success());

    let marks = class.json("uno test uno/Ada_UnoPlayer.java");
    assert_eq!(marks["passed"], true, "{marks}");
    assert_eq!(marks["cases"], 10_000, "{marks}");
    assert_eq!(marks["games"], 1000, "{marks}");
    assert!(error_line(&mut class.lab("uno new Ada")).contains("there already"));
}

const AUDITOR: &str = r#"
    static final Color[] COLORS = Color.values();
    List<Card> held = new ArrayList<>(); Card lastUp; int lastCount;
    static void check(boolean holds) { if (!holds) throw new AssertionError(); }
    void audit(List<Card> hand, Card up, Color called, GameState state) {
        int[] cards = state.getNumCardsInHandsOfUpcomingPlayers();
        List<Card> played = state.getPlayedCards();
        check(cards.length == 3 && cards[2] == hand.size() && state.getTotalScoreOfUpcomingPlayers().length == 3);
        check((called == Color.NONE) == (up.getColor() != Color.NONE) && !played.contains(up));
        for (Color color : state.getMostRecentColorCalledByUpcomingPlayers()) check(color == Color.NONE || color == Color.RED);
        // The same objects, in the same order. Only a drawn card can come and go unseen.
        check(hand.size() >= held.size() && hand.subList(0, held.size()).equals(held));
        check(lastUp == null || up == lastUp || played.size() <= lastCount || played.get(lastCount) == lastUp || cards[0] + cards[1] + cards[2] + lastCount > 90);
        held = new ArrayList<>(hand); lastUp = up; lastCount = played.size();
        for (Card card : hand) if (card.canPlayOn(up, called)) { held.remove(card); break; }

        Card wild = new Card(Color.NONE, Rank.WILD_D4), five = new Card(Color.RED, 5), two = new Card(Color.YELLOW, Rank.DRAW_TWO, -1);
        check(wild.getColor() == Color.NONE && wild.getNumber() == -1 && wild.followedByCall() && !five.equals(new Card(Color.RED, 5)));
        check(("" + wild + five + two + new Card(Color.GREEN, Rank.SKIP) + new Card(Color.BLUE, Rank.REVERSE)).equals("W4R5Y+2GSBR"));
        check(wild.forfeitCost() + five.forfeitCost() + two.forfeitCost() == 75 && new GameState().getPlayedCards().isEmpty());
    }"#;

#[test]
#[ignore = "needs a JDK"]
fn a_java_copy_of_first_sees_the_promised_api_and_plays_the_very_same_games() {
    let class = ClassFolder::new();
    class.write_strategy(
        "Audit",
        AUDITOR,
        r#"audit(hand, up, called, state); System.out.print("answer 0 9"); System.err.println();"#,
    );
    let sim = |players: &str| class.json(&format!("uno sim {players} --games 2000 --seed 2"));
    let report = sim("Audit_UnoPlayer.java first Audit_UnoPlayer.java --threads 4");
    assert_eq!(column(&report, "faults"), [0.0; 3], "{report:#}");
    assert_eq!(scores(&report), scores(&sim("first first first")));
}

#[test]
#[ignore = "needs a JDK"]
fn a_strategy_with_static_state_sees_every_game_in_order_and_one_at_a_time() {
    let class = ClassFolder::new();
    let check = r#"if (number != GAMES[0]) throw new Error("interleaved"); if (number == 450) throw new Error("the last");"#;
    class.write_strategy(
        "Count",
        "static final int[] GAMES = {0}; final int number = ++GAMES[0];",
        check,
    );
    let report = class.json("uno sim Count_UnoPlayer.java first --games 450 --seed 1 --threads 4");
    let fault = first_fault(&report, 0);
    assert!(
        fault["what"].as_str().unwrap().contains("the last"),
        "{report:#}"
    );
    assert!(fault["count"].as_u64().unwrap() < 100, "{report:#}");
}

/// A situation begins with the hand, as in `Hand [R1, BS], up card B2.`.
fn hand_size(situation: &str) -> usize {
    let hand = situation.split(']').next().unwrap();
    hand.split(',').count()
}

#[test]
#[ignore = "needs a JDK"]
fn cheats_throws_hangs_and_exits_are_counted_and_the_first_legal_move_is_made() {
    let class = ClassFolder::new();
    class.write_strategy(
        "Cheat",
        "",
        "hand.clear(); hand.add(new Card(Color.NONE, Rank.WILD));",
    );
    class.write_strategy("Throws", "", "hand.get(99);");
    class.write_strategy("Hangs", "", "while (hand.size() == 3) {}");
    class.write_strategy("Exits", "", "if (hand.size() == 2) System.exit(7);");
    let players =
        "Cheat_UnoPlayer.java Throws_UnoPlayer.java Hangs_UnoPlayer.java Exits_UnoPlayer.java";
    let report = class.json(&format!("uno sim {players} --games 1000 --seed 1"));
    assert_eq!(
        scores(&report),
        scores(&class.json("uno sim first first first first --games 1000 --seed 1"))
    );
    assert_eq!(fault_kinds(&report, 0), ["cheat"]);
    assert_eq!(fault_kinds(&report, 1), ["exception"]);
    assert_eq!(fault_kinds(&report, 2), ["hang", "not_asked"]);
    assert_eq!(fault_kinds(&report, 3), ["exit", "not_asked"]);

    // Each example is the very question that it failed at, though many were under way.
    let example = |seat: usize, field: &str| first_fault(&report, seat)[field].as_str().unwrap();
    assert_eq!(hand_size(example(2, "situation")), 3);
    assert_eq!(hand_size(example(3, "situation")), 2);
    assert!(example(1, "what").ends_with("at line 4 of Throws_UnoPlayer.java."));
    assert!(example(3, "what").contains("code 7"));
}

#[test]
#[ignore = "needs a JDK"]
fn the_tester_explains_each_mistake_and_writes_a_row_for_each_student() {
    let class = ClassFolder::new();
    class.write_strategy("Illegal", "", "if (true) return 0;");
    class.write_strategy("Passes", "", "if (true) return -1;");
    class.write_strategy("Range", "", "if (hand.size() > 15) return hand.size();");
    class.write_strategy("Typo", "", "retrun 0;");
    class.write_strategy(
        "Sorts",
        "",
        "hand.sort(Comparator.comparing(Card::forfeitCost));",
    );
    for (name, colour) in [
        ("Colourless", "Color.NONE"),
        ("Empty", "hand.get(0) == null ? null : Color.RED"),
    ] {
        class.write(
            &format!("{name}_UnoPlayer.java"),
            strategy(name, "", "").replace("Color.RED", colour),
        );
    }
    let Run { succeeded, said } =
        class.run("uno test . --csv marks.csv --random-cases 3000 --games 50");
    for words in [
        "which does not go on the",
        "nothing can be played, but the",
        "indexes go from 0 to",
        "It named NONE",
        "Hand [], naming",
        "Typo_UnoPlayer.java:4: error",
        "1 of 7 passed",
    ] {
        assert!(!succeeded, "{words}: {said}");
        assert!(
            said.to_lowercase().contains(&words.to_lowercase()),
            "{words}: {said}"
        );
    }
    let marks = class.read("marks.csv");
    let results: Vec<&str> = marks
        .lines()
        .skip(1)
        .map(|row| row.split(',').nth(2).unwrap())
        .collect();
    assert_eq!(
        results,
        ["fail", "fail", "fail", "fail", "fail", "pass", "unfit"]
    );

    class.write(
        "cases.txt",
        "RED NUMBER 1,BLUE SKIP -1\r\nBLUE NUMBER 2\r\nNONE\r\n1\r\n-------\r\n",
    );
    let Run { succeeded, said } =
        class.run("uno test Illegal_UnoPlayer.java --cases cases.txt --games 1");
    assert!(!succeeded, "{said}");
    assert!(said.contains("0 of 1 case right"), "{said}");
    assert!(said.contains("Hand [R1, BS], up card B2."), "{said}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_messy_folder_makes_a_bracket() {
    let class = ClassFolder::new();
    let packaged =
        |package: &str, name, before| format!("package {package};\n{}", strategy(name, "", before));
    class.write(
        "in/asmith_1_Smith_UnoPlayer-1.java",
        packaged("uno", "Smith", "Helper.a();"),
    );
    class.write(
        "in/asmith_2_Helper.java",
        "package uno; class Helper { static void a() {} }",
    );
    class.write(
        "in/bsmith_3_Smith_UnoPlayer.java",
        strategy("Smith", "", "Helper.b();"),
    );
    class.write(
        "in/bsmith_4_Helper.java",
        "public class Helper { static void b() {} }",
    );
    class.write("in/Card.java", "public class Card { Game game; }");
    class.write(
        "in/cy/src/my/work/Cy_UnoPlayer.java",
        packaged("my.work", "Cy", "util.Odds.c();"),
    );
    class.write(
        "in/cy/src/util/Odds.java",
        "package util; public class Odds { public static void c() {} }",
    );
    let accented = strategy("Zoe", "", "if (\"~\".charAt(0) != 0xE9) throw new Error();");
    let latin1 = accented
        .bytes()
        .map(|byte| if byte == b'~' { 0xE9 } else { byte });
    class.write("in/Zoe_UnoPlayer (2).java", latin1.collect::<Vec<_>>());
    class.write(
        "in/Broken_UnoPlayer.java",
        "public class Broken_UnoPlayer {",
    );
    class.write(
        "in/Cheat_UnoPlayer.java",
        strategy("Cheat", "", "hand.remove(0);"),
    );

    let report = class.json("uno bracket in --games 300 --csv s.csv --seed 1");
    let mut results = Vec::new();
    for row in class.read("s.csv").lines().skip(1) {
        let name_and_result: Vec<&str> = row.split(',').skip(1).take(2).collect();
        results.push(name_and_result.join(" "));
    }
    results.sort();
    assert_eq!(
        results.join(", ").replace("champion", "played"),
        "Broken left out, Cheat forfeit, Cy played, Smith (asmith) played, Smith (bsmith) played, Zoe played",
        "{report:#}"
    );
    assert_eq!(column(&report["rounds"][1][0], "faults"), [0.0; 4]);
}

#[tokio::test]
#[ignore = "needs a JDK"]
async fn a_java_strategy_plays_standard_uno_with_house_rules_at_a_live_table() {
    let class = ClassFolder::new();
    class.write_strategy("Ada", "", "");
    let setup = [
        request::choose("length", "1"),
        request::choose("stacking", "on"),
        request::choose("draw-until-playable", "on"),
        request::choose("seven-zero", "on"),
        request::choose("jump-in", "on"),
    ];
    let report = play_live(&class, "uno", "Ada_UnoPlayer.java", &setup).await;
    assert_eq!(report["matches"], 1, "{report}");
    assert_eq!(report["faults"], 0, "{report}");
    assert!(report["moves"].as_u64().unwrap() > 0, "{report}");
}
