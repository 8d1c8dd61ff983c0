//! These tests check the formats that a design is written in, and the files that are touched.

use std::fs;

use super::{design_of, type_names};
use crate::uml::{Design, Format};

#[test]
fn each_notation_has_the_arrows_and_keeps_text_as_text() {
    let design = design_of(&[
        "package p; interface I {} class A<T> implements I { List<B> all; } class B extends A<B> {}",
    ]);
    for format in [Format::Mermaid, Format::Plantuml] {
        let text = design.render(format, true);
        assert!(
            text.contains("p__I <|.. p__A\np__A --> \"*\" p__B : all\np__A <|-- p__B"),
            "{text}"
        );
    }

    let bare = design_of(&["class A extends JPanel {} @interface M { int n(); }"]);
    let mermaid = "\nclass A[\"A extends JPanel\"]\n";
    assert!(bare.render(Format::Mermaid, true).contains(mermaid));
    let plantuml = "class \"A\\nextends JPanel\" as A\ninterface \"M\" as M <<annotation>> {\n";
    assert!(bare.render(Format::Plantuml, true).contains(plantuml));

    let svg = design.render(Format::Svg, true);
    assert!(svg.contains(">~ all: List&lt;B&gt;<"));
    assert!(!design.render(Format::Svg, false).contains("all"));
}

#[test]
fn folders_are_searched_once_and_no_source_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("deep/A.JAVA");
    fs::create_dir(file.parent().unwrap()).unwrap();
    let error = Design::read(&[folder.path().into()]).unwrap_err();
    assert!(error.to_string().contains("has no .java files"));

    fs::write(&file, "class A {}").unwrap();
    let design = Design::read(&[folder.path().into(), file.clone()]).unwrap();
    assert_eq!(type_names(&design), ["A"]);
    assert_eq!(design.warnings.len(), 0);

    assert!(design.write(&file, Some(Format::Svg), true).is_err());
    let png = folder.path().join("a.png");
    assert!(design.write(&png, None, true).is_err());
    let puml = folder.path().join("a.PUML");
    design.write(&puml, None, true).unwrap();
    assert!(fs::read_to_string(puml).unwrap().starts_with("@startuml"));
}
