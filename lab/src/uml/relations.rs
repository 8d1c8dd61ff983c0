//! This module joins the types of many files into one design, and finds the relations between them.

use std::rc::Rc;

use super::model::{Design, Relation, RelationKind, Type};
use super::multiplicity::Multiplicity;
use super::scope::SymbolTable;
use super::source::SourceFile;

pub(super) fn connect(sources: Vec<SourceFile>, mut warnings: Vec<String>) -> Design {
    let mut symbols = SymbolTable::default();
    for source in sources {
        add_source(&mut symbols, source, &mut warnings);
    }
    symbols.link_parents();

    let mut relations = Vec::new();
    for index in 0..symbols.types.len() {
        let inheritance = inheritance_of(&symbols, index);
        symbols.types[index].outside_parents = inheritance.outside_parents;
        relations.extend(inheritance.relations);
        relations.extend(associations_of(&symbols, index));
    }

    Design {
        types: symbols.types,
        relations,
        warnings,
    }
}

fn add_source(symbols: &mut SymbolTable, mut source: SourceFile, warnings: &mut Vec<String>) {
    source.warnings.dedup();
    warnings.extend(source.warnings);

    let imports: Rc<[String]> = source.imports.into();
    for declared in source.types {
        if let Some(first) = symbols.get(&declared.name) {
            let Type { name, file, .. } = &declared;
            warnings.push(format!(
                "{file} declares {name} again, so only the one in {} is shown.",
                first.file
            ));
        } else {
            symbols.add(declared, imports.clone());
        }
    }
}

/// A parent in the diagram gets a relation, and any other a clause such as `extends JPanel`.
#[derive(Default)]
struct Inheritance {
    relations: Vec<Relation>,
    outside_parents: Vec<String>,
}

fn inheritance_of(symbols: &SymbolTable, child: usize) -> Inheritance {
    let declared = &symbols.types[child];
    let clauses = [
        (RelationKind::Extends, "extends", &declared.extends),
        (RelationKind::Implements, "implements", &declared.implements),
    ];

    let mut inheritance = Inheritance::default();
    for (kind, keyword, parents) in clauses {
        for parent in parents {
            if let Some(parent) = symbols.resolve_parent(child, parent) {
                let relation = new_relation(symbols, child, parent, kind);
                inheritance.relations.push(relation);
            } else {
                let clause = format!("{keyword} {}", parent.text);
                inheritance.outside_parents.push(clause);
            }
        }
    }
    inheritance
}

/// Returns one association for each type that the fields of `holder` hold.
fn associations_of(symbols: &SymbolTable, holder: usize) -> Vec<Relation> {
    let mut associations: Vec<Relation> = Vec::new();
    for field in &symbols.types[holder].fields {
        let variable = &field.variable;
        for mention in &variable.declared_type.mentions {
            let Some(held) = symbols.resolve_in_body(holder, &mention.name) else {
                continue;
            };
            if let Some(known) = associations.iter_mut().find(|known| known.to_index == held) {
                add_field(known, &variable.name, mention.multiplicity);
            } else {
                let mut new = new_relation(symbols, holder, held, RelationKind::Association);
                add_field(&mut new, &variable.name, mention.multiplicity);
                associations.push(new);
            }
        }
    }
    associations
}

fn add_field(association: &mut Relation, name: &str, multiplicity: Multiplicity) {
    association.multiplicity = match association.multiplicity {
        Some(so_far) => Some(so_far + multiplicity),
        None => Some(multiplicity),
    };
    // One field can mention a type twice, as a `Map<Card, Card>` does.
    association.fields.push(name.into());
    association.fields.dedup();
}

fn new_relation(symbols: &SymbolTable, from: usize, to: usize, kind: RelationKind) -> Relation {
    Relation {
        from: symbols.types[from].name.clone(),
        to: symbols.types[to].name.clone(),
        from_index: from,
        to_index: to,
        kind,
        multiplicity: None,
        fields: Vec::new(),
    }
}
