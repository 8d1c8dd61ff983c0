use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::drawing::Area;
use super::model::RelationKind;
use super::source::Source;
use super::*;

fn design<T: AsRef<[u8]>>(files: &[T]) -> Design {
    let read = |(nth, text): (usize, &T)| {
        Source::read(Path::new(&format!("F{nth}.java")), text.as_ref()).unwrap()
    };
    names::connect(files.iter().enumerate().map(read).collect(), Vec::new())
}

fn names(design: &Design) -> Vec<&str> {
    design.types.iter().map(|each| each.name.as_str()).collect()
}

fn relations(design: &Design) -> Vec<String> {
    let describe = |relation: &model::Relation| {
        let middle = relation
            .multiplicity
            .map_or(format!("{:?}", relation.kind).to_lowercase(), |count| {
                format!("has {count}")
            });
        format!("{} {middle} {}", relation.from, relation.to)
    };
    design.relations.iter().map(describe).collect()
}

/// As PlantUML has them, since that shows every modifier.
fn members(text: &str) -> Vec<String> {
    let diagram = design(&[text]).render(Format::Plantuml, true);
    diagram
        .lines()
        .filter_map(|line| line.strip_prefix("  "))
        .map(String::from)
        .collect()
}

#[test]
fn every_kind_of_type_is_found_at_any_depth_but_not_in_a_method() {
    let design = design(&["@Deprecated package a . b; // class Comment {}
        class Outer { interface Face { enum Deep { A { class InConstant {} }; record Pair(int x) {} } }
            String text = \"class Quoted {}\";
            void run() { class Local {} new Object() { int hidden; }; } }
        @interface Mark { int value() default 1; }"]);
    assert_eq!(
        names(&design),
        [
            "a.b.Outer",
            "a.b.Outer.Face",
            "a.b.Outer.Face.Deep",
            "a.b.Outer.Face.Deep.Pair",
            "a.b.Mark"
        ]
    );
    let kinds: Vec<_> = design.types.iter().map(|each| json!(each.kind)).collect();
    assert_eq!(
        kinds,
        ["class", "interface", "enum", "record", "annotation"]
    );
    assert_eq!(
        (design.types[0].fields.len(), design.warnings.len()),
        (1, 0)
    );
}

#[test]
fn members_have_their_visibility_and_modifiers() {
    let text = "abstract class A { public static final int MAX = 1, ALL[] = {}; @Inject protected Map<String,/* c */@Nonnull List<? extends A>> map;
        long plain; private A(int x[]) {} protected abstract <T> T pick(A this, final String... from); static int old()[] { return null; } }";
    let expected = [
        "{static} +MAX: int",
        "{static} +ALL: int[]",
        "#map: Map<String, List<? extends A>>",
        "~plain: long",
        "-A(x: int[])",
        "{abstract} #pick(from: String...): T",
        "{static} ~old(): int[]",
    ];
    assert_eq!(members(text), expected);
    let pick = &json!(design(&[text]))["types"][0]["methods"][1];
    assert_eq!(
        [&pick["varargs"], &pick["abstract"], &pick["static"]],
        [true, true, false]
    );
}

#[test]
fn what_java_implies_is_filled_in() {
    assert_eq!(
        members(
            "interface I { int N = 1; void a(); default void b() {} static void c() {} private void d() {} }"
        ),
        [
            "{static} +N: int",
            "{abstract} +a(): void",
            "+b(): void",
            "{static} +c(): void",
            "-d(): void"
        ]
    );
    assert_eq!(
        members("enum E { A(1), B(2); final int n; E(int n) {} }"),
        ["A", "B", "~n: int", "-E(n: int)"]
    );
    assert_eq!(
        members("record R(int x, R... rest) { public R {} }"),
        ["-x: int", "-rest: R...", "+R(x: int, rest: R...)"]
    );
}

#[test]
fn parents_are_told_from_interfaces_and_from_their_type_arguments() {
    let design = design(&["interface I {} interface J<T> {} interface K extends I, J<C> {} class B<T> {}
        sealed class C extends B<K> implements K, Comparable<C> permits D {} final class D extends C {}
        enum E implements I {} record R() implements J<E> {}"]);
    let expected = [
        "K extends I",
        "K extends J",
        "C extends B",
        "C implements K",
        "D extends C",
        "E implements I",
        "R implements J",
    ];
    assert_eq!(relations(&design), expected);
    assert_eq!(
        design.types[4].outside_parents,
        ["implements Comparable<C>"]
    );
}

#[test]
fn multiplicity_comes_through_arrays_and_nested_generics() {
    for (fields, count) in [
        ("B b;", "1"),
        ("B[][] b;", "*"),
        ("B b[];", "*"),
        ("java.util.Optional<B> b;", "0..1"),
        ("Optional<B>[] b;", "*"),
        ("Optional<B[]> b;", "*"),
        ("List<Optional<B>> b;", "*"),
        ("Optional<List<B>> b;", "*"),
        ("Map<String, List<Set<? extends B>>> b;", "*"),
        ("B<String[]> b;", "1"),
        ("B left, right;", "2"),
        ("B top; List<B> pile;", "1..*"),
    ] {
        let design = design(&[format!(
            "class A {{ {fields} B made(B from) {{ B local; }} }} class B {{}}"
        )]);
        assert_eq!(relations(&design), [format!("A has {count} B")], "{fields}");
    }
    assert_eq!(
        relations(&design(&["record Node(Node next, Node... rest) {}"])),
        ["Node has 1..* Node"]
    );
}

#[test]
fn two_classes_called_builder_stay_two() {
    let library = [
        "package a; public class Car { public static class Builder {} private class Secret {} }",
        "package b; public class Builder {} class Hidden {}",
        "package c; public class Builder {}",
        "class Builder {} class Loose {}",
    ];
    for (user, meant) in [
        (
            "class U { Builder it; class Builder {} }",
            Some("u.U.Builder"),
        ),
        (
            "import b.Builder; class U { Builder it; }",
            Some("b.Builder"),
        ),
        (
            "import b.*; import c.Builder; class U { Builder it; }",
            Some("c.Builder"),
        ),
        (
            "import b.*; class U { Builder it; } class Builder {}",
            Some("u.Builder"),
        ),
        ("import b.*; class U { Builder it; }", Some("b.Builder")),
        (
            "import static a.Car.*; class U { Builder it; }",
            Some("a.Car.Builder"),
        ),
        (
            "import static a.Car.Builder; class U { Builder it; }",
            Some("a.Car.Builder"),
        ),
        (
            "import a.Car; class U { Car.Builder it; }",
            Some("a.Car.Builder"),
        ),
        (
            "import b.Builder; class U { c.Builder it; }",
            Some("c.Builder"),
        ),
        (
            "import b.Builder; class U extends a.Car { class In { Builder it; } }",
            Some("a.Car.Builder"),
        ),
        (
            "class U extends a.Car {} class V { U.Builder it; }",
            Some("a.Car.Builder"),
        ),
        (
            "import b.*; import org.other.Builder; class U { Builder it; }",
            None,
        ),
        (
            "import b.*; class U<Builder extends Object> { Builder it; }",
            None,
        ),
        ("import b.*; class U { Hidden it; Loose other; }", None),
        ("class U extends a.Car { Secret it; }", None),
    ] {
        let user = format!("package u; {user}");
        let design = design(&[&library[..], &[&user]].concat());
        let held = design
            .relations
            .iter()
            .filter(|relation| relation.kind == RelationKind::Association);
        assert_eq!(
            held.map(|relation| relation.to.as_str())
                .collect::<Vec<_>>(),
            Vec::from_iter(meant),
            "{user}"
        );
    }
    let inherited = design(&[
        "class A { static class Part {} } class B extends A { class C extends Part { class Part {} } }",
    ]);
    assert_eq!(relations(&inherited), ["B extends A", "B.C extends A.Part"]);
}

#[test]
fn a_broken_file_gives_a_warning_and_what_could_be_read() {
    for broken in [
        "class A extends B { B held; void f() { int x = ; } }",
        "class A extends B { B held; void f() { if (x) {",
        "class A extends B { B held; void f() { g( } void h() {} }",
        "class A extends B { B held; void f() { void h() {} }",
        "class A extends B { B held; int x\n void h() {} }",
        "class A extends B { B held; } }",
        "class A extends B { B held; String s = \"open",
        "class A extends B { B held; void f(int",
    ] {
        let design = design(&[broken, "class B {}"]);
        assert_eq!(relations(&design), ["A extends B", "A has 1 B"], "{broken}");
        assert!(
            matches!(&design.warnings[..], [only] if only.starts_with("F0.java, line ")),
            "{:?}",
            design.warnings
        );
    }
    let twice = design(&["class A extends B {} class B extends A {}", "class A {}"]);
    assert_eq!(
        twice.warnings,
        ["F1.java declares A again, so only the one in F0.java is shown."]
    );
    assert_eq!(twice.draw(true).arrows.len(), 2);
    let deep = design(&["class A {".repeat(3000) + &"}".repeat(3000)]);
    assert_eq!(
        deep.warnings,
        ["F0.java is nested too deeply to be read in full."]
    );
}

#[test]
fn other_encodings_are_read_with_a_warning() {
    let utf16: Vec<u8> = "\u{feff}class Café {}"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (bytes, warnings) in [
        (&b"class Caf\xe9 {}"[..], 1),
        (&utf16, 1),
        ("\u{feff}class Café {}\r\n".as_bytes(), 0),
    ] {
        let design = design(&[bytes]);
        assert_eq!(
            (names(&design), design.warnings.len()),
            (vec!["Café"], warnings)
        );
    }
}

#[test]
fn each_notation_has_the_arrows_and_keeps_text_as_text() {
    let design = design(&[
        "package p; interface I {} class A<T> implements I { List<B> all; } class B extends A<B> {}",
    ]);
    for format in [Format::Mermaid, Format::Plantuml] {
        let text = design.render(format, true);
        assert!(
            text.contains("p__I <|.. p__A\np__A --> \"*\" p__B : all\np__A <|-- p__B"),
            "{text}"
        );
    }
    let bare = self::design(&["class A extends JPanel {} @interface M { int n(); }"]);
    assert!(
        bare.render(Format::Mermaid, true)
            .contains("\nclass A[\"A extends JPanel\"]\n")
    );
    let plantuml = "class \"A\\nextends JPanel\" as A\ninterface \"M\" as M <<annotation>> {\n";
    assert!(bare.render(Format::Plantuml, true).contains(plantuml));
    assert!(
        design
            .render(Format::Svg, true)
            .contains(">~ all: List&lt;B&gt;<")
    );
    assert!(!design.render(Format::Svg, false).contains("all"));
}

#[test]
fn folders_are_searched_once_and_no_source_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("deep/A.JAVA");
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    assert!(
        Design::read(&[folder.path().into()])
            .unwrap_err()
            .to_string()
            .contains("has no .java files")
    );
    std::fs::write(&file, "class A {}").unwrap();
    let design = Design::read(&[folder.path().into(), file.clone()]).unwrap();
    assert_eq!((names(&design), design.warnings.len()), (vec!["A"], 0));
    assert!(design.write(&file, Some(Format::Svg), true).is_err());
    assert!(
        design
            .write(&folder.path().join("a.png"), None, true)
            .is_err()
    );
    design
        .write(&folder.path().join("a.PUML"), None, true)
        .unwrap();
    assert!(
        std::fs::read_to_string(folder.path().join("a.PUML"))
            .unwrap()
            .starts_with("@startuml")
    );
}

fn holds(area: Area, [x, y]: [f32; 2]) -> bool {
    area.left < x - 0.5 && x + 0.5 < area.right && area.top < y - 0.5 && y + 0.5 < area.bottom
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn parents_are_above_and_nothing_overlaps_a_box(
        classes in prop::collection::vec((0..40_usize, prop::collection::vec(0..40_usize, 0..4)), 1..30),
        with_members: bool,
    ) {
        let class = |(nth, (parent, held)): (usize, &(usize, Vec<usize>))| {
            let fields: String = held.iter().enumerate().map(|(nth, held)| format!("C{held} {}{nth};", "f".repeat(held + 1))).collect();
            format!("class C{nth} {} {{ {fields} }}", if *parent < nth { format!("extends C{parent}") } else { String::new() })
        };
        let drawing = design(&classes.iter().enumerate().map(class).collect::<Vec<_>>()).draw(with_members);
        let areas: Vec<Area> = drawing.cards.iter().map(|card| card.area).collect();
        for (nth, one) in areas.iter().enumerate() {
            prop_assert!(one.left > 0.0 && one.top > 0.0 && one.right < drawing.size[0] && one.bottom < drawing.size[1]);
            for other in &areas[..nth] {
                prop_assert!(one.right < other.left || other.right < one.left || one.bottom < other.top || other.bottom < one.top);
            }
        }
        for arrow in &drawing.arrows {
            let [from, to] = arrow.ends.map(|end| areas[end]);
            prop_assert!(!arrow.is_closed || to.bottom < from.top && arrow.head[1][1] == to.bottom);
            let along = arrow.line.windows(2).flat_map(|pair| {
                (0..10_u8).map(|tenth| [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * f32::from(tenth) / 10.0))
            });
            for point in along {
                prop_assert!((0..2).all(|axis| (0.0..drawing.size[axis]).contains(&point[axis])));
                prop_assert!(!areas.iter().any(|&area| holds(area, point)), "{:?} at {point:?}", arrow.ends);
            }
        }
    }
}
