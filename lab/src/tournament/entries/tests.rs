//! These tests find entries in folders and lists like those that a class hands in.

use hordehall_shared::uno::Uno;
use tempfile::TempDir;

use super::*;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn names(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|entry| entry.name.as_str()).collect()
}

const SMITH: &str =
    "package uno; /* class Fake */ public class Smith_UnoPlayer implements UnoPlayer { Helper h; }";

#[test]
fn a_folder_gives_up_its_strategies_and_not_their_helpers() {
    let submissions = folder_with(&[
        ("asmith_1_Smith_UnoPlayer-1.java", SMITH),
        ("bsmith_2_Smith_UnoPlayer.JAVA", SMITH),
        ("bsmith_2_UnoPlayer.java", "public interface UnoPlayer {}"),
        ("__MACOSX/._Smith_UnoPlayer.java", ""),
        ("cy/src/uno/Card.java", "public class Card {}"),
        (
            "cy/src/uno/Base.java",
            "abstract class Base implements UnoPlayer {}",
        ),
        (
            "cy/src/uno/Mine.java",
            "public class Mine implements Comparable<Mine>, UnoPlayer {}",
        ),
        ("di/Di.py", "import odds, hordehall"),
        ("di/odds.py", ""),
        ("di/hordehall.py", ""),
        ("ed.zip", ""),
        ("Empty_UnoPlayer.java", ""),
        ("notes.txt", "hello"),
    ]);
    let mut entries = find_in_folder(submissions.path()).unwrap();
    tell_apart(&mut entries);
    assert_eq!(
        names(&entries),
        [
            "Empty",
            "Smith (asmith)",
            "Smith (bsmith)",
            "Mine",
            "Di",
            "ed"
        ]
    );
}

#[test]
fn an_entry_is_compiled_with_its_own_helpers_and_nobody_elses() {
    let submissions = folder_with(&[
        ("a_1_Smith_UnoPlayer.java", SMITH),
        (
            "a_7_Helper.java",
            "import java.util.List; class Helper { Deep deep; Card card; Pair pair; List<String> all; }",
        ),
        ("homework/List.java", "class List {}"),
        (
            "jdk/String.java",
            "package java.lang; public class String {}",
        ),
        ("b_2_Helper.java", "class Helper {}"),
        ("b_2_Pair.java", "class Pair {}"),
        ("Card.java", "class Card {}"),
        ("Unused.java", "class Unused {"),
        ("a/Cy_UnoPlayer.java", "class Cy_UnoPlayer {}"),
        ("a/Deep.java", "class Deep {}"),
        ("util/Deep.java", "class Deep {}"),
    ]);
    let entry = JavaFile::read(&submissions.path().join("a_1_Smith_UnoPlayer.java")).unwrap();
    let files = java::with_helpers(entry, Company::Unknown);
    let paths: Vec<&Path> = files
        .iter()
        .map(|file| file.path.strip_prefix(&submissions).unwrap())
        .collect();
    assert_eq!(
        paths,
        [
            "a_1_Smith_UnoPlayer.java",
            "a_7_Helper.java",
            "util/Deep.java"
        ]
        .map(Path::new)
    );
}

#[test]
fn an_entry_can_build_on_its_students_other_strategies_and_not_on_a_rivals() {
    let builds_on_smith = |own: &str, smiths: &str| {
        let class = Path::new(own).file_stem().unwrap().to_str().unwrap();
        let class = class.trim_start_matches("s_2_");
        let text = format!("public class {class} extends Smith_UnoPlayer {{}}");
        let mut files = vec![(own, text.as_str()), (smiths, SMITH)];
        if own.starts_with("smith/") {
            files.push(("cy/Cy.py", ""));
        }
        let submissions = folder_with(&files);
        let entries = find_in_folder(submissions.path()).unwrap();
        let is_own = |entry: &&Entry| entry.path().unwrap().ends_with(own);
        let entry = entries.iter().find(is_own).unwrap();
        entry.java_files().unwrap().len() == 2
    };
    for (own, smiths, may) in [
        ("Copy_UnoPlayer.java", "Smith_UnoPlayer.java", false),
        ("uno/Copy_UnoPlayer.java", "uno/Smith_UnoPlayer.java", false),
        ("Smith2_UnoPlayer.java", "Smith_UnoPlayer.java", true),
        ("s_2_Bold_UnoPlayer.java", "s_1_Smith_UnoPlayer.java", true),
        (
            "smith/Bold_UnoPlayer.java",
            "smith/Smith_UnoPlayer.java",
            true,
        ),
    ] {
        assert_eq!(builds_on_smith(own, smiths), may, "{own}");
    }
}

#[test]
fn any_package_becomes_uno_and_lines_keep_their_numbers() {
    let moved = |text: &str| {
        let submissions = folder_with(&[("A.java", text)]);
        let file = JavaFile::read(&submissions.path().join("A.java")).unwrap();
        file.moved_to_uno(file.package()).text
    };
    assert_eq!(
        moved("// package x;\nclass A {}"),
        "package uno;// package x;\nclass A {}"
    );
    assert_eq!(
        moved("package\n my.work;\nimport my.work.UnoPlayer.*;\nimport my.work.util.B;"),
        "package uno;\n\nimport uno.UnoPlayer.*;\nimport my.work.util.B;"
    );
}

#[test]
fn a_list_reads_the_same_however_it_was_saved_and_a_wrong_line_is_named() {
    let submissions = folder_with(&[("uno/x_1_Smith_UnoPlayer-1.java", SMITH)]);
    let list = submissions.path().join("players.txt");
    let read = |bytes: &[u8]| {
        std::fs::write(&list, bytes).unwrap();
        read_list::<Uno>(&list)
    };

    let clean = read("Smith, Zoë,Smith\nThe bot,best\n".as_bytes()).unwrap();
    assert_eq!(names(&clean), ["Smith, Zoë", "The bot"]);
    assert!(matches!(clean[0].source, Source::Java(_)));

    let notepad: Vec<u8> = "\u{feff}Smith, Zoë\tsmith\r\n\r\nThe bot\tBEST"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        &notepad[..],
        b"\"Smith, Zo\xeb\" ; SMITH ;;\r\n;;\r\nThe bot , best  ",
    ] {
        assert_eq!(read(bytes).unwrap(), clean);
    }

    let error = read(b"Ada,best\n\nBo,bo").unwrap_err().to_string();
    assert!(
        error.contains("players.txt, line 3: there is no bo_UnoPlayer.java"),
        "{error}"
    );
}

#[test]
fn the_same_player_twice_gets_a_number() {
    let mut entries = ["first", "FIRST", "best", "first"]
        .map(|typed| Entry::from_argument::<Uno>(typed).unwrap());
    tell_apart(&mut entries);
    assert_eq!(names(&entries), ["first", "first #2", "best", "first #3"]);
}

#[test]
fn a_list_may_have_a_title_headings_comments_and_notes() {
    let submissions = folder_with(&[("Smith_UnoPlayer.java", SMITH)]);
    let list = submissions.path().join("players.txt");
    let read = |text: &str| {
        std::fs::write(&list, text).unwrap();
        read_list::<Uno>(&list)
    };

    let clean = read("Zoë,Smith\n#1 Bot,first").unwrap();
    assert_eq!(names(&clean), ["Zoë", "#1 Bot"]);
    for text in [
        "Zoë,Smith\n#1 Bot,first\n\n--------\nRemember to swap seats on Friday.",
        "Players\n# Ada,best\nZoë,Smith\n// left the class\n#1 Bot,first\nThanks, and good luck!",
        "Period 3,Autumn,\n,,\nName,Prefix,Notes\nZoë,Smith,best\n#1 Bot,first,\n",
        "Uno, 2026\nZoë;Smith;late, but fine\n#1 Bot;first;random",
        "\"Zoë\",\"Smith\",\"two lines,\nbest\"\n\"#1 Bot\",\"first\",\"\"",
        "sep=;\nZoë;Smith\n#1 Bot;first",
        "Smith\tZoë\nfirst\t#1 Bot",
        "Zoë,Smith,late; but fine\n#1 Bot,first,in a\thurry",
        "Zoë,Smith (late)\n#1 Bot,first # good\nRemember: swap seats, please",
        ",Players\n,Zoë,Smith\n,#1 Bot,first",
        "Notes,Prefix,Name\n\"two\nlines\",Smith,Zoë\n,first,#1 Bot",
    ] {
        assert_eq!(read(text).unwrap(), clean, "{text}");
    }

    for (text, told) in [
        ("Bo,bo\nZoë,Smith", "line 1: there is no bo_UnoPlayer.java"),
        (
            "Zoë,Smith,late\nBo,bo,best",
            "line 2: there is no bo_UnoPlayer.java",
        ),
        ("Zoë,Smith,late\nBo,,ill", "line 2: it has no prefix"),
        ("Bot,first\nZoë Smith", "line 2: put a comma before Smith"),
        ("Zoë,Smith\nBot best", "line 2: put a comma before best"),
        (
            "Zoë,Smith\nEve,van dyke",
            "line 2: there is no van dyke_UnoPlayer.java",
        ),
        ("Period 3, Monday\nZoë,Smith", "A note begins with #."),
        ("smyth\nfirst", "line 1: there is no smyth_UnoPlayer.java"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(told), "{error}");
    }
}
