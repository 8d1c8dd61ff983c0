//! Built-in strategies play, and so does any program that speaks the protocol.

use hordehall_tests::{error_line, request};

use super::class_folder::ClassFolder;
use super::live_table::play_live;
use super::report::{column, fault_kinds, first_fault, scores};

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_threads_and_when_narrated() {
    let class = ClassFolder::new();
    for players in [
        "uno sim best random first",
        "uno sim best random --rules standard",
        "greed sim best points bank300",
    ] {
        let play =
            |options: &str| scores(&class.json(&format!("{players} --games 1234 {options}")));
        let alone = play("--seed 5 --threads 1");
        assert_eq!(play("--seed 5 --threads 7"), alone);
        assert_eq!(play("--seed 5 --verbose"), alone);
        assert_ne!(play("--seed 6"), alone);
        let total_wins: f64 = alone.wins.iter().sum();
        assert!((total_wins - 1234.0).abs() < 1e-6);
    }
}

#[test]
fn a_script_plays_as_it_was_downloaded_and_as_windows_saved_it() {
    let class = ClassFolder::new();
    let script = "#!/bin/sh\nwhile read -r word table rest; do case $word in\n\
                  hordehall) echo ready ;; turn) echo \"answer $table bank\" ;; esac; done\n";
    class.write("clean.sh", script);
    class.write("windows.sh", script.replace('\n', "\r\n"));
    std::fs::write(class.path().join("download.sh"), script).unwrap();

    let sim = |file: &str| class.json(&format!("greed sim {file} bank300 --games 20 --seed 1"));
    for file in ["windows.sh", "download.sh"] {
        let report = sim(file);
        assert_eq!(column(&report, "faults"), [0.0; 2], "{report}");
        assert_eq!(scores(&report), scores(&sim("clean.sh")));
    }
}

#[test]
fn the_best_built_ins_reach_their_figures() {
    let class = ClassFolder::new();
    let uno = class.json("uno sim best first first first --games 200000 --seed 1");
    assert!(column(&uno, "win_share")[0] >= 0.34, "{uno}");
    assert_eq!(uno["lead_is_significant"], true, "{uno}");
    let even = class.json("uno sim first first first first --games 200000 --seed 1");
    assert!((even["cards_played_per_game"].as_f64().unwrap() - 45.0).abs() < 0.15);
    assert_eq!(even["lead_is_significant"], false);
    for (rival, share) in [("bank300", 0.644), ("points", 0.520)] {
        let greed = class.json(&format!("greed sim best {rival} --games 200000 --seed 1"));
        assert!(
            (column(&greed, "win_share")[0] - share).abs() < 0.003,
            "{greed}"
        );
    }
}

const BANKS_AT_300: &str = r#"#!/bin/sh
while read -r word table risk rest; do
    case $word in
        hordehall) echo "Hello!"; echo ready ;;
        turn) printf 'thinking... '; [ "${risk#*=}" -ge 300 ] && echo "answer $table bank" || echo "answer $table roll" ;;
    esac
done
"#;

#[test]
fn any_program_can_speak_the_protocol_and_its_printing_is_harmless() {
    let class = ClassFolder::new();
    let sim = |player| class.json(&format!("greed sim {player} points --games 250 --seed 3"));
    class.write("banker", BANKS_AT_300);
    assert_eq!(scores(&sim("banker")), scores(&sim("bank300")));
    assert_eq!(column(&sim("./banker"), "faults"), vec![0.0; 2]);
    let run = class.run("greed test banker --random-cases 300 --games 20");
    assert!(run.succeeded);
}

#[test]
fn programs_that_never_start_flood_or_never_bank_do_not_stop_the_run() {
    let class = ClassFolder::new();
    class.write("quits", "#!/bin/sh\necho no such module >&2; exit 3");
    class.write(
        "floods",
        "#!/bin/sh\necho ready; yes | tr -d '\\n' & echo $! >> children; wait",
    );
    let report =
        class.json("greed sim quits floods --games 10 --seed 1 --timeout 0.2 --unconfined");
    assert_eq!(fault_kinds(&report, 0), ["exit", "not_asked"]);
    assert_eq!(fault_kinds(&report, 1), ["hang", "not_asked"]);
    let said = first_fault(&report, 0)["what"].as_str().unwrap();
    assert!(said.contains("code 3, saying \"no such module\""), "{said}");
    for child in class.read("children").lines() {
        let state = std::fs::read_to_string(format!("/proc/{child}/stat")).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z"), "{state}");
    }

    class.write("reckless", BANKS_AT_300.replace("-ge 300", "-lt 0"));
    let report = class.json("greed sim reckless reckless --games 2");
    assert_eq!(report["games"], 2);
    assert_eq!(column(&report, "wins"), vec![0.0; 2]);
}

#[test]
fn mistakes_on_the_command_line_get_one_sentence() {
    let class = ClassFolder::new();
    class.write("A_UnoPlayer.java", "class A_UnoPlayer {}");
    class.write("notes.txt", "Ada,ada");
    for (arguments, words) in [
        ("uno sim best", "for 2 to 10 players, not 1"),
        ("uno sim best bank300", "a built-in: first, random, best"),
        ("uno sim best notes.txt", "is not a strategy"),
        (
            "uno sim --players notes.txt",
            "notes.txt, line 1: there is no ada_UnoPlayer.java",
        ),
        (
            "uno sim best first --csv nowhere/a.csv",
            "cannot be written",
        ),
        (
            "uno sim best first --csv A_UnoPlayer.java",
            "looks like a strategy",
        ),
        (
            "uno test best --cases notes.txt",
            "notes.txt, line 1: a case needs",
        ),
        ("uno bracket nowhere", "There is no folder nowhere"),
        ("uno new 9lives", "begins with a letter"),
        ("greed new Ada --lang java", "only Uno"),
        ("uno test A_UnoPlayer.java", "apt install default-jdk"),
    ] {
        let mut lab = class.lab(arguments);
        lab.env("PATH", "/nowhere").env_remove("JAVA_HOME");
        let said = error_line(&mut lab);
        assert!(said.contains(words), "{arguments}: {said}");
    }
}

#[test]
fn a_brackets_standings_never_replace_its_list_of_players() {
    let class = ClassFolder::new();
    let list = "Ada,first\nBo,random\n";
    class.write("class.csv", list);
    let said = class
        .run("uno bracket --players class.csv --games 5 --csv class.csv")
        .said;
    assert!(said.contains("is read by this command"), "{said}");
    assert_eq!(class.read("class.csv"), list);
}

#[test]
fn a_bracket_of_forty_exports_names_as_text() {
    let class = ClassFolder::new();
    let others: String = (2..40)
        .map(|nth| format!("Bot {nth},{}\n", ["first", "random"][nth % 2]))
        .collect();
    class.write(
        "players.txt",
        format!("=cmd|<b>&,best\n\"Li, Bo\",first\n{others}"),
    );
    let report = class
        .json("uno bracket --players players.txt --games 5000 --csv s.csv --svg b.svg --seed 1");
    let rounds = report["rounds"].as_array().unwrap();
    let groups: Vec<usize> = rounds
        .iter()
        .map(|round| round.as_array().unwrap().len())
        .collect();
    assert_eq!(report["champion"], "=cmd|<b>&");
    assert_eq!(groups, vec![10, 3, 1]);
    let csv = class.read("s.csv");
    let svg = class.read("b.svg");
    let first_row = csv.lines().nth(1).unwrap();
    assert!(
        first_row.starts_with("1,'=cmd|<b>&,champion,Final,"),
        "{csv}"
    );
    assert_eq!(csv.lines().count(), 41, "{csv}");
    assert!(svg.contains("champion: =cmd|&lt;b&gt;&amp;<"));
    assert!(!svg.contains("<b>"));
    assert!(csv.contains(",\"Li, Bo\","));
}

#[tokio::test]
async fn a_program_plays_a_whole_game_at_a_live_table() {
    let class = ClassFolder::new();
    class.write("banker", BANKS_AT_300);
    for rules in ["classic", "farkle"] {
        let setup = [request::choose("rules", rules)];
        let report = play_live(&class, "greed", "banker", &setup).await;
        assert_eq!(report["matches"], 1, "{report}");
        assert_eq!(report["faults"], 0, "{report}");
        assert!(report["moves"].as_u64().unwrap() > 3, "{report}");
    }
}

#[test]
fn ctrl_c_marks_nobody_as_failed_and_leaves_earlier_results() {
    let class = ClassFolder::new();
    // It presses Ctrl-C itself, at its fiftieth question.
    let strategy = "#!/bin/sh\nn=0\nwhile read -r word table rest; do case $word in hordehall) echo ready ;;
        turn) n=$((n+1)); [ $n -lt 50 ] || [ -e pressed ] || { : > pressed; kill -INT $PPID; }; echo \"answer $table bank\" ;; esac; done";
    class.write("all/one", strategy);
    class.run("greed test bank300 --games 1 --csv marks.csv");
    let earlier = class.read("marks.csv");
    let output = class
        .lab("greed test all --games 1000000 --csv marks.csv --unconfined")
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "Stopped after 0 of 1, of which 0 passed.\n"
    );
    assert_eq!(class.read("marks.csv"), earlier);
    assert_eq!(output.status.code(), Some(1));
}
