//! An entry that the course's own engine would run gets its mark, whichever edition it was written for.

use serde_json::Value;

use super::class_folder::ClassFolder;
use super::java::strategy;
use super::report::column;

const CALLED: &str = "state.getMostRecentColorCalledByUpcomingPlayers()";

fn results(class: &ClassFolder) -> Vec<String> {
    let mut test = class.lab("uno test . --json --random-cases 500 --games 50");
    let marks: Value = serde_json::from_slice(&test.output().unwrap().stdout).unwrap();
    let describe = |mark: &Value| {
        let problem = [
            &mark["unfit"],
            &mark["case_faults"][0]["what"],
            &mark["game_faults"][0]["what"],
        ];
        let problem = problem.into_iter().find_map(Value::as_str);
        assert_eq!(mark["passed"], problem.is_none());
        format!(
            "{}: {}",
            mark["name"].as_str().unwrap(),
            problem.unwrap_or("passed")
        )
    };
    marks["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

/// `Engine` and `Handout` show in their code what they expect, and the sly ones seem to expect the other.
fn write_readers_of_colours(class: &ClassFolder) {
    let count = |check: &str| {
        format!(
            "int[] seen = new int[4]; for (Color c : {CALLED}) if ({check}) seen[c.ordinal()]++;"
        )
    };
    class.write_strategy("Engine", "", &count("c != null"));
    class.write_strategy("Handout", "", &count("c != Color.NONE"));
    class.write_strategy("SlyEngine", "", &count("Objects.nonNull(c)"));
    class.write_strategy("SlyHandout", "", &count("up != null && c != Color.NONE"));
}

#[test]
#[ignore = "needs a JDK"]
fn entries_for_null_and_for_none_pass_and_one_that_suits_neither_fails() {
    let class = ClassFolder::new();
    write_readers_of_colours(&class);
    class.write_strategy(
        "Wrong",
        "",
        &format!("int[] seen = new int[4]; seen[{CALLED}[0].ordinal()]++;"),
    );
    class.write_strategy(
        "Scores",
        "",
        "int share = 1 / state.getTotalScoreOfUpcomingPlayers()[0];",
    );

    let results = results(&class);
    let passed = ["Engine", "Handout", "Scores", "SlyEngine", "SlyHandout"]
        .map(|name| format!("{name}: passed"));
    assert_eq!(results[..5], passed);
    assert!(results[5].starts_with("Wrong: It threw "), "{results:?}");
}

#[test]
#[ignore = "needs a JDK"]
fn entries_of_every_edition_play_one_bracket_in_groups_of_four() {
    let class = ClassFolder::new();
    write_readers_of_colours(&class);
    let fourth_seat = "ArrayList<Card> gone = state.getPlayedCards(); int last = state.getNumCardsInHandsOfUpcomingPlayers()[3];";
    class.write(
        "Old_UnoPlayer.java",
        strategy("Old", "", fourth_seat).replace("(List<", "(ArrayList<"),
    );

    let report = class.json("uno bracket . --games 200 --seed 1 --csv s.csv");
    let mut stand_ins = Vec::new();
    for group in report["rounds"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|round| round.as_array().unwrap())
    {
        assert_eq!(column(group, "faults"), [0.0; 4], "{group:#}");
        stand_ins.push(group["players"].to_string().matches("stand-in").count());
    }
    assert_eq!(stand_ins, [1, 2, 0]);
    assert_eq!(report["standings"].as_array().unwrap().len(), 5);
    assert!(!class.read("s.csv").contains("stand-in"));
}

#[test]
fn a_stand_in_that_wins_its_group_does_not_advance() {
    let class = ClassFolder::new();
    class.write("players.txt", "A,random\nB,random");
    let mut led_by_stand_in = 0;
    for seed in 0..10 {
        let report = class.json(&format!(
            "uno bracket --players players.txt --games 5 --seed {seed}"
        ));
        assert!(
            report["champion"] == "A" || report["champion"] == "B",
            "{report}"
        );
        led_by_stand_in += report["rounds"][0][0]["leader"]
            .to_string()
            .matches("stand-in")
            .count();
    }
    assert!(led_by_stand_in > 0);
}

const CHECKS_THE_API: &str = r#"
    static void check(boolean holds) { if (!holds) throw new AssertionError(); }
    static {
        Card tinted = new Card(Color.RED, Rank.WILD, -1), skip = new Card(Color.BLUE, Rank.SKIP, 7);
        check(tinted.getColor() == Color.RED && tinted.toString().equals("RW") && tinted.forfeitCost() == 50);
        check(new Card(Color.RED, 3).canPlayOn(tinted, Color.NONE) && !new Card(Color.BLUE, 3).canPlayOn(tinted, Color.NONE));
        check(skip.getNumber() == 7 && new Card(Color.RED, Rank.SKIP).canPlayOn(skip, Color.NONE));
        check(!Card.PRINT_IN_COLOR && !UnoSimulation.PRINT_VERBOSE && tinted.isTheSameCard(new Card(Color.RED, Rank.WILD)));

        Deck deck = new Deck();
        int points = 0;
        try { while (true) points += deck.draw().forfeitCost(); } catch (EmptyDeckException end) { check(points == 1240); }
        check(Deck.NUMBER_OF_WILD_CARDS == 4 && new Hand("uno.Plain", "Bo").toString().isEmpty());

        Scoreboard board = new Scoreboard(new String[] {"A", "B"});
        for (int game = 0; game < 20; game++) new Game(board, new ArrayList<>(List.of("uno.Plain", "uno.Plain"))).play();
        check(board.getScore(board.getWinner()) > 0 && board.toString().startsWith("Player #0: "));
    }"#;

#[test]
#[ignore = "needs a JDK"]
fn the_courses_classes_are_there_unless_a_student_has_their_own() {
    let class = ClassFolder::new();
    let plain = strategy("Plain", "", "").replace(
        "import java.util.*;\npublic class Plain_UnoPlayer",
        "class Plain",
    );
    class.write(
        "a/All_UnoPlayer.java",
        strategy("All", CHECKS_THE_API, "") + &plain,
    );
    class.write(
        "a/Game.java",
        "public class Game { void turn(Card card) { card.performCardEffect(this); } }",
    );
    class.write(
        "b/Own_UnoPlayer.java",
        strategy("Own", "", "new Hand(hand).mine(); Game.mine();"),
    );
    class.write(
        "b/Hand.java",
        "class Hand { Hand(java.util.List<Card> cards) {} void mine() {} }",
    );
    class.write("b/Game.java", "class Game { static void mine() {} }");
    class.write(
        "c/Half_UnoPlayer.java",
        strategy("Half", "", "").replace("callColor", "callColour"),
    );

    let results = results(&class);
    assert_eq!(results[..2], ["All: passed", "Own: passed"]);
    assert!(
        results[2].contains("does not override abstract method callColor"),
        "{results:?}"
    );
}
