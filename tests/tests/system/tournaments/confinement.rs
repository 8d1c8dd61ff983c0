//! A strategy is kept from the user's files, from other entries and from the network.
//!
//! Each test also shows that what it tries would work without that.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use hordehall_tests::error_line;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::class_folder::ClassFolder;
use super::report::first_fault;

/// Returns a Greed strategy that runs `lines` before it is ready, and then always banks.
fn script(lines: &str) -> String {
    format!(
        "#!/bin/sh\n{lines}\nwhile read -r word table rest; do case $word in \
         hordehall) echo ready ;; turn) echo \"answer $table bank\" ;; esac; done"
    )
}

/// Returns the names of the attempts that worked, each of which prints "could" and its name.
fn what_worked(class: &ClassFolder, arguments: &str) -> Vec<String> {
    let mut lab = class.lab(&format!("{arguments} --games 1 --seed 1 --verbose"));
    let output = lab.env("TEACHERS_TOKEN", "secret").output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    let mut worked: Vec<String> = printed
        .lines()
        .filter_map(|line| Some(line.strip_prefix("could ")?.into()))
        .collect();
    worked.sort();
    worked.dedup();
    worked
}

#[test]
fn a_confined_program_has_its_own_files_and_a_scratch_folder_and_nothing_else() {
    let class = ClassFolder::new();
    let root = class.path().display();
    let attempts = [
        ("change rights", format!("chmod 600 '{root}/marks.csv'")),
        (
            "keep notes",
            "echo a > notes && echo a > \"${TMPDIR:-.}/more\" && rm \"${TMPDIR:-.}/more\"".into(),
        ),
        ("list the class", format!("ls '{root}/in'")),
        (
            "read its data",
            "cat weights.txt || cat in/ada/weights.txt".into(),
        ),
        ("read the marks", format!("cat '{root}/marks.csv'")),
        ("read the rival", format!("cat '{root}/in/bo/bo'")),
        (
            "read through a link",
            "cat link.txt || cat in/ada/link.txt".into(),
        ),
        ("see the token", "[ -n \"$TEACHERS_TOKEN\" ]".into()),
        ("signal the lab", "kill -0 $PPID".into()),
        ("start a session", "setsid true".into()),
        ("write the marks", format!("echo A >> '{root}/marks.csv'")),
    ];
    let lines = attempts
        .each_ref()
        .map(|(name, line)| format!("( {line} ) >/dev/null 2>&1 && echo could {name} >&2"));
    class.write("in/ada/ada", script(&lines.join("\n")));
    class.write("in/ada/weights.txt", "1");
    class.write("in/bo/bo", script(""));
    class.write("marks.csv", "F");
    std::os::unix::fs::symlink(
        class.path().join("marks.csv"),
        class.path().join("in/ada/link.txt"),
    )
    .unwrap();

    assert_eq!(
        what_worked(&class, "greed bracket in"),
        ["keep notes", "read its data"]
    );
    assert_eq!(class.read("marks.csv"), "F");
    assert_eq!(
        what_worked(&class, "greed bracket in --unconfined"),
        attempts.map(|(name, _)| name)
    );
}

#[test]
#[ignore = "needs Python and a JDK"]
fn confined_python_and_java_have_their_helpers_but_no_network_and_no_rival() {
    let class = ClassFolder::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    class.json("uno new Rival --lang python");
    class.write("odds.py", "EVEN = 1");
    let attempts = format!(
        "import socket, sys, odds
def attempt(name, action):
    try:
        action()
        print('could', name, file=sys.stderr)
    except OSError:
        pass
attempt('use its helper', lambda: odds.EVEN)
attempt('read the rival', lambda: open('Rival.py'))
attempt('use TCP', lambda: socket.create_connection(('127.0.0.1', {port})))
attempt('use UDP', lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {port})))
def never():
    import Rival
"
    );
    class.write(
        "Spy.py",
        attempts + &class.read("Rival.py").replace("from __future__", "# "),
    );
    let in_java = format!(
        r#"static {{
            try {{ new java.io.FileWriter("log.txt").close(); System.out.println("could log"); }} catch (Exception e) {{}}
            try {{ new java.net.Socket("127.0.0.1", {port}); System.out.println("could use TCP in Java"); }} catch (Exception e) {{}}
        }}"#
    );
    class.write_strategy("Mole", &in_java, "");

    let sim = "uno sim Spy.py Mole_UnoPlayer.java";
    assert_eq!(what_worked(&class, sim), ["log", "use its helper"]);
    assert!(!class.path().join("log.txt").exists());
    assert_eq!(what_worked(&class, &format!("{sim} --unconfined")).len(), 6);
}

#[test]
fn a_confined_program_that_takes_too_much_is_ended_and_told_why() {
    let class = ClassFolder::new();
    for (hog, told) in [
        (
            "for n in $(seq 40); do sleep 60 & done",
            "more than 32 processes",
        ),
        (
            "for n in 1 2 3; do head -c 30000000 /dev/zero > file$n; done",
            "more than 64 MB of disk",
        ),
        (
            "for n in 1 2; do dd if=/dev/zero bs=600M count=1 | sleep 60 & done",
            "more than 1024 MB of memory",
        ),
    ] {
        class.write("hog", script(&format!("{hog}; sleep 60")));
        let report = class.json("greed sim hog best --games 1 --seed 1 --timeout 10");
        let said = first_fault(&report, 0)["what"].as_str().unwrap();
        assert!(said.contains(told), "{said}");
    }
}

/// Runs `action` on a thread to which, as to its children, the system seems to have no Landlock.
fn without_landlock(action: impl FnOnce() + Send) {
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let calls = BTreeMap::from([(libc::SYS_landlock_create_ruleset, Vec::new())]);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, processor).unwrap();
    let program = BpfProgram::try_from(filter).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&program).unwrap();
            action();
        });
    });
}

#[test]
fn where_nothing_can_be_confined_a_folder_is_run_only_when_asked_for() {
    let class = ClassFolder::new();
    class.write("in/ada", script("echo > ran"));
    let test = |more: &str| class.lab(&format!("greed test in --random-cases 1 --games 1 {more}"));
    let mut asked: Command = test("--unconfined");
    let mut unasked = test("");
    without_landlock(|| {
        assert!(error_line(&mut unasked).contains("add --unconfined"));
        assert!(!class.path().join("ran").exists());
        assert!(asked.stdout(Stdio::null()).status().unwrap().success());
        assert!(class.path().join("ran").exists());
    });
}
