//! Which type a name means, by Java's rules of scope, and the relations that follow.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::model::{Design, Relation, RelationKind, Type, Visibility};
use super::source::Source;
use super::written::Written;

/// A parent's name may be inherited by an outer type, whose own parent must be found first.
const PASSES: usize = 4;

pub(super) fn qualified(outer: &str, name: &str) -> String {
    if outer.is_empty() {
        name.into()
    } else {
        format!("{outer}.{name}")
    }
}

#[derive(Default)]
struct Names {
    types: Vec<Type>,
    places: HashMap<String, usize>,
    /// By type, as are the parents.
    imports: Vec<std::rc::Rc<[String]>>,
    parents: Vec<Vec<usize>>,
}

pub(super) fn connect(sources: Vec<Source>, mut warnings: Vec<String>) -> Design {
    let mut names = Names::default();
    for mut source in sources {
        source.warnings.dedup();
        warnings.extend(source.warnings);
        let imports: std::rc::Rc<[String]> = source.imports.into();
        for declared in source.types {
            if let Some(&first) = names.places.get(&declared.name) {
                let Type { name, file, .. } = &declared;
                let first = &names.types[first].file;
                warnings.push(format!(
                    "{file} declares {name} again, so only the one in {first} is shown."
                ));
                continue;
            }
            names
                .places
                .insert(declared.name.clone(), names.types.len());
            names.types.push(declared);
            names.imports.push(imports.clone());
        }
    }
    let all = 0..names.types.len();
    for _ in 0..PASSES {
        let parents = |of: usize| {
            names.types[of]
                .parents()
                .filter_map(|(_, parent)| names.parent(of, parent))
                .collect()
        };
        names.parents = all.clone().map(parents).collect();
    }
    let mut relations = Vec::new();
    for from in all {
        let mut outside = Vec::new();
        for (kind, parent) in names.types[from].parents() {
            let word = if kind == RelationKind::Extends {
                "extends"
            } else {
                "implements"
            };
            match names.parent(from, parent) {
                Some(to) => relations.push(names.relation([from, to], kind)),
                None => outside.push(format!("{word} {}", parent.text)),
            }
        }
        names.types[from].outside_parents = outside;
        relations.extend(names.associations(from));
    }
    Design {
        types: names.types,
        relations,
        warnings,
    }
}

impl Names {
    fn relation(&self, ends: [usize; 2], kind: RelationKind) -> Relation {
        let [from, to] = ends.map(|end| self.types[end].name.clone());
        Relation {
            from,
            to,
            ends,
            kind,
            multiplicity: None,
            fields: Vec::new(),
        }
    }

    /// One for each type that its fields hold.
    fn associations(&self, from: usize) -> Vec<Relation> {
        let mut found: Vec<Relation> = Vec::new();
        for field in self.types[from].fields.iter().map(|field| &field.variable) {
            for (name, count) in &field.written.mentions {
                let Some(to) = self.resolve(name, from, Some(from)) else {
                    continue;
                };
                let nth = found
                    .iter()
                    .position(|known| known.ends[1] == to)
                    .unwrap_or_else(|| {
                        found.push(self.relation([from, to], RelationKind::Association));
                        found.len() - 1
                    });
                let relation = &mut found[nth];
                relation.multiplicity = Some(
                    relation
                        .multiplicity
                        .map_or(*count, |so_far| so_far.plus(*count)),
                );
                relation.fields.push(field.name.clone());
                relation.fields.dedup();
            }
        }
        found
    }

    /// A type's own members are not in scope in its heading.
    fn parent(&self, of: usize, written: &Written) -> Option<usize> {
        self.resolve(&written.mentions.first()?.0, of, self.outer(of))
            .filter(|&parent| parent != of)
    }

    fn outer(&self, of: usize) -> Option<usize> {
        let Type { name, package, .. } = &self.types[of];
        name.rsplit_once('.')
            .filter(|(outer, _)| outer != package)
            .and_then(|(outer, _)| self.places.get(outer).copied())
    }

    /// `name` stands in `user`'s file, in the body of `scope`. `None` is a type that is not in the diagram.
    fn resolve(&self, name: &str, user: usize, scope: Option<usize>) -> Option<usize> {
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        for scope in std::iter::successors(scope, |&scope| self.outer(scope)) {
            if let Some(member) = self.member(scope, first) {
                return self.descend(member, rest);
            } else if self.types[scope]
                .type_parameters
                .iter()
                .any(|each| each.split(' ').next() == Some(first))
            {
                return None;
            }
        }
        let imports = &self.imports[user];
        let package = &self.types[user].package;
        if let Some(import) = imports
            .iter()
            .find(|import| import.rsplit('.').next() == Some(first))
        {
            return self.descend(self.in_full(import)?, rest);
        }
        let is_visible = |&found: &usize| {
            self.types[found].modifiers.visibility == Visibility::Public
                || self.types[found].package == *package
        };
        let wildcards = imports
            .iter()
            .filter_map(|import| import.strip_suffix(".*"));
        let mut on_demand = wildcards
            .filter_map(|outer| self.in_full(&qualified(outer, first)))
            .filter(is_visible);
        match self
            .places
            .get(&qualified(package, first))
            .copied()
            .or_else(|| on_demand.next())
        {
            Some(found) => self.descend(found, rest),
            None => self
                .in_full(name)
                .filter(|&found| !self.types[found].package.is_empty()),
        }
    }

    /// By a name that begins with its package.
    fn in_full(&self, name: &str) -> Option<usize> {
        let cuts = name
            .match_indices('.')
            .map(|(end, _)| (&name[..end], &name[end + 1..]))
            .chain([(name, "")]);
        cuts.rev()
            .find_map(|(outer, rest)| self.descend(*self.places.get(outer)?, rest))
    }

    fn descend(&self, from: usize, path: &str) -> Option<usize> {
        path.split_terminator('.')
            .try_fold(from, |outer, name| self.member(outer, name))
    }

    /// A type that `owner` declares or inherits.
    fn member(&self, owner: usize, name: &str) -> Option<usize> {
        let mut waiting = VecDeque::from([owner]);
        let mut seen = BTreeSet::new();
        while let Some(each) = waiting.pop_front() {
            let found = self
                .places
                .get(&qualified(&self.types[each].name, name))
                .copied();
            let is_hidden = |found: usize| {
                each != owner && self.types[found].modifiers.visibility == Visibility::Private
            };
            if found.is_some_and(|found| !is_hidden(found)) {
                return found;
            }
            waiting.extend(
                self.parents
                    .get(each)
                    .into_iter()
                    .flatten()
                    .filter(|&&parent| seen.insert(parent)),
            );
        }
        None
    }
}
