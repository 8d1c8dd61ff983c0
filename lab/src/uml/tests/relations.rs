//! These tests check which types the names in a program mean, and the relations that follow.

use super::{design_of, relations_in_words};
use crate::uml::model::RelationKind;

#[test]
fn parents_are_told_from_interfaces_and_from_their_type_arguments() {
    let design = design_of(&["interface I {} interface J<T> {} interface K extends I, J<C> {} class B<T> {}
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
    assert_eq!(relations_in_words(&design), expected);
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
        let design = design_of(&[format!(
            "class A {{ {fields} B made(B from) {{ B local; }} }} class B {{}}"
        )]);
        assert_eq!(
            relations_in_words(&design),
            [format!("A has {count} B")],
            "{fields}"
        );
    }
    assert_eq!(
        relations_in_words(&design_of(&["record Node(Node next, Node... rest) {}"])),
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
        let design = design_of(&[&library[..], &[&user]].concat());
        let held: Vec<&str> = design
            .relations
            .iter()
            .filter(|relation| relation.kind == RelationKind::Association)
            .map(|relation| relation.to.as_str())
            .collect();
        assert_eq!(held, meant.as_slice(), "{user}");
    }
}

#[test]
fn a_parent_is_not_looked_for_among_the_childs_own_members() {
    let inherited = design_of(&[
        "class A { static class Part {} } class B extends A { class C extends Part { class Part {} } }",
    ]);
    assert_eq!(
        relations_in_words(&inherited),
        ["B extends A", "B.C extends A.Part"]
    );
}
