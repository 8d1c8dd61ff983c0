//! These tests check what is read from Java source, also when that source is broken.

use serde_json::json;

use super::{design_of, relations_in_words, type_names};
use crate::uml::Format;

/// Returns the members' lines as PlantUML has them, since that shows every modifier.
fn members(text: &str) -> Vec<String> {
    let diagram = design_of(&[text]).render(Format::Plantuml, true);
    diagram
        .lines()
        .filter_map(|line| line.strip_prefix("  "))
        .map(String::from)
        .collect()
}

#[test]
fn every_kind_of_type_is_found_at_any_depth_but_not_in_a_method() {
    let design = design_of(&["@Deprecated package a . b; // class Comment {}
        class Outer { interface Face { enum Deep { A { class InConstant {} }; record Pair(int x) {} } }
            String text = \"class Quoted {}\";
            void run() { class Local {} new Object() { int hidden; }; } }
        @interface Mark { int value() default 1; }"]);
    assert_eq!(
        type_names(&design),
        [
            "a.b.Outer",
            "a.b.Outer.Face",
            "a.b.Outer.Face.Deep",
            "a.b.Outer.Face.Deep.Pair",
            "a.b.Mark"
        ]
    );
    let kinds: Vec<_> = design
        .types
        .iter()
        .map(|declared| json!(declared.kind))
        .collect();
    assert_eq!(
        kinds,
        ["class", "interface", "enum", "record", "annotation"]
    );
    assert_eq!(design.types[0].fields.len(), 1);
    assert_eq!(design.warnings.len(), 0);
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
    let pick = &json!(design_of(&[text]))["types"][0]["methods"][1];
    assert_eq!(pick["varargs"], true);
    assert_eq!(pick["abstract"], true);
    assert_eq!(pick["static"], false);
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
        let design = design_of(&[broken, "class B {}"]);
        assert_eq!(
            relations_in_words(&design),
            ["A extends B", "A has 1 B"],
            "{broken}"
        );
        assert!(
            matches!(&design.warnings[..], [only] if only.starts_with("F0.java, line ")),
            "{:?}",
            design.warnings
        );
    }

    let twice = design_of(&["class A extends B {} class B extends A {}", "class A {}"]);
    assert_eq!(
        twice.warnings,
        ["F1.java declares A again, so only the one in F0.java is shown."]
    );
    assert_eq!(twice.draw(true).arrows.len(), 2);

    let deep = design_of(&["class A {".repeat(3000) + &"}".repeat(3000)]);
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
        let design = design_of(&[bytes]);
        assert_eq!(type_names(&design), ["Café"]);
        assert_eq!(design.warnings.len(), warnings);
    }
}
