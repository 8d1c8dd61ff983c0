//! `hordehall-lab uno` and `greed`, with built-ins and programs. Java and Python have files of their own.

mod java;
mod python;

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::table::messages::StandIn;
use hordehall_tests::{TestServer, command, complaint, json};
use serde_json::Value;
use tempfile::TempDir;

/// A folder that commands are run in.
struct Class(TempDir);

impl Class {
    fn new() -> Self {
        Self(TempDir::with_prefix("a clàss ").unwrap())
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn lab(&self, arguments: &str) -> Command {
        let mut lab = command("hordehall-lab", arguments);
        lab.current_dir(&self.0);
        lab
    }

    fn json(&self, arguments: &str) -> Value {
        json(&mut self.lab(arguments))
    }

    /// Whether it succeeded, and what it printed.
    fn run(&self, arguments: &str) -> (bool, String) {
        let output = self.lab(arguments).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }
}

/// Of each player, in order.
fn column(report: &Value, field: &str) -> Vec<f64> {
    report["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player[field].as_f64().unwrap())
        .collect()
}

fn scores(report: &Value) -> [Vec<f64>; 2] {
    ["wins", "points"].map(|field| column(report, field))
}

fn fault_kinds(player: &Value) -> Vec<&str> {
    player["fault_examples"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| fault["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_threads_and_when_narrated() {
    let class = Class::new();
    for players in [
        "uno sim best random first",
        "uno sim best random --rules standard",
        "greed sim best points bank300",
    ] {
        let play =
            |options: &str| scores(&class.json(&format!("{players} --games 1234 {options}")));
        let alone = play("--seed 5 --threads 1");
        assert_eq!(
            [play("--seed 5 --threads 7"), play("--seed 5 --verbose")],
            [alone.clone(), alone.clone()]
        );
        assert_ne!(play("--seed 6"), alone);
        assert!((alone[0].iter().sum::<f64>() - 1234.0).abs() < 1e-6);
    }
}

#[test]
fn the_best_built_ins_reach_their_figures() {
    let class = Class::new();
    let uno = class.json("uno sim best first first first --games 200000 --seed 1");
    assert!(
        column(&uno, "win_share")[0] >= 0.34 && uno["lead_is_significant"] == true,
        "{uno}"
    );
    let even = class.json("uno sim first first first first --games 200000 --seed 1");
    assert!(
        (even["cards_played_per_game"].as_f64().unwrap() - 45.0).abs() < 0.15
            && even["lead_is_significant"] == false
    );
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
    let class = Class::new();
    let sim = |player| class.json(&format!("greed sim {player} points --games 250 --seed 3"));
    class.write("banker", BANKS_AT_300);
    assert_eq!(
        (scores(&sim("banker")), column(&sim("./banker"), "faults")),
        (scores(&sim("bank300")), vec![0.0; 2])
    );
    assert!(
        class
            .run("greed test banker --random-cases 300 --games 20")
            .0
    );
}

#[test]
fn programs_that_never_start_flood_or_never_bank_do_not_stop_the_run() {
    let class = Class::new();
    class.write("quits", "#!/bin/sh\necho no such module >&2; exit 3");
    class.write(
        "floods",
        "#!/bin/sh\necho ready; yes | tr -d '\\n' & echo $! >> children; wait",
    );
    let report = class.json("greed sim quits floods --games 10 --timeout 0.2");
    assert_eq!(
        [0, 1].map(|seat| fault_kinds(&report["players"][seat])),
        [["exit", "not_asked"], ["hang", "not_asked"]]
    );
    let said = report["players"][0]["fault_examples"][0]["what"]
        .as_str()
        .unwrap();
    assert!(said.contains("code 3, saying \"no such module\""), "{said}");
    for child in class.read("children").lines() {
        let state = std::fs::read_to_string(format!("/proc/{child}/stat")).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z"), "{state}");
    }

    class.write("reckless", BANKS_AT_300.replace("-ge 300", "-lt 0"));
    let report = class.json("greed sim reckless reckless --games 2");
    assert_eq!(
        (&report["games"], column(&report, "wins")),
        (&2.into(), vec![0.0; 2])
    );
}

#[test]
fn mistakes_on_the_command_line_get_one_sentence() {
    let class = Class::new();
    class
        .write("A_UnoPlayer.java", "class A_UnoPlayer {}")
        .write("notes.txt", "Ada,ada");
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
        let said = complaint(
            class
                .lab(arguments)
                .env("PATH", "/nowhere")
                .env_remove("JAVA_HOME"),
        );
        assert!(said.contains(words), "{arguments}: {said}");
    }
}

#[test]
fn a_bracket_of_forty_exports_names_as_text() {
    let class = Class::new();
    let others: String = (2..40)
        .map(|nth| format!("Bot {nth},{}\n", ["first", "random"][nth % 2]))
        .collect();
    class.write(
        "players.txt",
        format!("=cmd|<b>&,best\n\"Li, Bo\",first\n{others}"),
    );
    let report = class
        .json("uno bracket --players players.txt --games 5000 --csv s.csv --svg b.svg --seed 1");
    let groups: Vec<usize> = report["rounds"]
        .as_array()
        .unwrap()
        .iter()
        .map(|round| round.as_array().unwrap().len())
        .collect();
    assert_eq!(
        (&report["champion"], groups),
        (&"=cmd|<b>&".into(), vec![10, 3, 1])
    );
    let csv = class.read("s.csv");
    let svg = class.read("b.svg");
    assert!(
        csv.lines()
            .nth(1)
            .unwrap()
            .starts_with("1,'=cmd|<b>&,champion,Final,")
            && csv.lines().count() == 41,
        "{csv}"
    );
    assert!(
        svg.contains("champion: =cmd|&lt;b&gt;&amp;<")
            && !svg.contains("<b>")
            && csv.contains(",\"Li, Bo\",")
    );
}

/// Seats a strategy beside a person, who lets a bot play for them, and returns its report.
async fn play_live(class: &Class, game: &str, player: &str, choices: &[(&str, &str)]) -> Value {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create(game).await;
    for &(option, choice) in choices.iter().chain(&[("pace", "instant")]) {
        ada.send(ClientMessage::Choose {
            option: option.into(),
            choice: choice.into(),
        });
    }
    let mut join = class.lab(&format!(
        "{game} join {player} --join {} --room {code} --data keys --matches 1",
        server.address
    ));
    let joined = tokio::task::spawn_blocking(move || json(&mut join));
    ada.room_where(|room| room.players() == 2).await;
    ada.start().await;
    ada.link
        .send_to_game(&StandIn(hordehall_shared::games::Seat(0)));
    ada.room_where(|room| matches!(room.phase, Phase::Finished(_)))
        .await;
    joined.await.unwrap()
}

#[tokio::test]
async fn a_program_plays_a_whole_game_at_a_live_table() {
    let class = Class::new();
    let stay = play_live(class.write("banker", BANKS_AT_300), "greed", "banker", &[]).await;
    assert!(
        stay["matches"] == 1 && stay["faults"] == 0 && stay["moves"].as_u64().unwrap() > 3,
        "{stay}"
    );
}

#[test]
fn ctrl_c_marks_nobody_as_failed_and_leaves_earlier_results() {
    let class = Class::new();
    // It presses Ctrl-C itself, at its fiftieth question.
    let strategy = "#!/bin/sh\nn=0\nwhile read -r word table rest; do case $word in hordehall) echo ready ;;
        turn) n=$((n+1)); [ $n -lt 50 ] || [ -e pressed ] || { : > pressed; kill -INT $PPID; }; echo \"answer $table bank\" ;; esac; done";
    class
        .write("all/one", strategy)
        .write("marks.csv", "earlier");
    let output = class
        .lab("greed test all --games 1000000 --csv marks.csv")
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "Stopped after 0 of 1, of which 0 passed.\n"
    );
    assert_eq!(
        (class.read("marks.csv").as_str(), output.status.code()),
        ("earlier", Some(1))
    );
}
