//! This module decides which type a name means, by Java's rules of scope.
//!
//! A type is known here by its index in the design's list. A name that means no type in the diagram
//! resolves to `None`.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use super::model::{Type, Visibility, qualified_name};
use super::type_expression::TypeExpression;

/// A parent's name may be inherited by an outer type, whose own parent must be found first. So
/// parents are looked for this many times over.
const PARENT_PASSES: usize = 4;

#[derive(Default)]
pub(super) struct SymbolTable {
    pub types: Vec<Type>,
    index_by_name: HashMap<String, usize>,
    /// Each type has one entry, with the imports of its file.
    imports: Vec<Rc<[String]>>,
    /// Each type has one entry, with those of its parents that are in the diagram.
    parents: Vec<Vec<usize>>,
}

impl SymbolTable {
    pub(super) fn get(&self, full_name: &str) -> Option<&Type> {
        Some(&self.types[self.index_of(full_name)?])
    }

    pub(super) fn add(&mut self, declared: Type, imports: Rc<[String]>) {
        let index = self.types.len();
        self.index_by_name.insert(declared.name.clone(), index);
        self.types.push(declared);
        self.imports.push(imports);
        self.parents.push(Vec::new());
    }

    /// Finds every type's parents, so that inherited names resolve. It follows the last `add`.
    pub(super) fn link_parents(&mut self) {
        for _ in 0..PARENT_PASSES {
            let children = 0..self.types.len();
            self.parents = children.map(|child| self.find_parents(child)).collect();
        }
    }

    fn find_parents(&self, child: usize) -> Vec<usize> {
        let declared = &self.types[child];
        let parents = declared.extends.iter().chain(&declared.implements);
        parents
            .filter_map(|parent| self.resolve_parent(child, parent))
            .collect()
    }

    /// Resolves a type in the heading of `child`, where the child's own members are not in scope.
    pub(super) fn resolve_parent(&self, child: usize, parent: &TypeExpression) -> Option<usize> {
        let name = &parent.mentions.first()?.name;
        let found = self.resolve(name, child, self.enclosing_type(child));
        found.filter(|&parent| parent != child)
    }

    pub(super) fn resolve_in_body(&self, user: usize, name: &str) -> Option<usize> {
        self.resolve(name, user, Some(user))
    }

    /// Resolves a name that stands in the file of `user`, and in the body of `scope` if it has one.
    fn resolve(&self, name: &str, user: usize, mut scope: Option<usize>) -> Option<usize> {
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));

        while let Some(enclosing) = scope {
            if let Some(member) = self.member_type(enclosing, first) {
                return self.descend(member, rest);
            }
            if self.types[enclosing].has_type_parameter(first) {
                return None;
            }
            scope = self.enclosing_type(enclosing);
        }

        if let Some(import) = self.single_import(user, first) {
            return self.descend(self.resolve_full_name(import)?, rest);
        }
        if let Some(found) = self.index_of(&qualified_name(&self.types[user].package, first)) {
            return self.descend(found, rest);
        }
        if let Some(found) = self.resolve_by_wildcard(user, first) {
            return self.descend(found, rest);
        }

        // No other package can name a type of the unnamed one.
        let found = self.resolve_full_name(name);
        found.filter(|&found| !self.types[found].package.is_empty())
    }

    /// Returns the import, in the file of `user`, that ends in `simple_name`.
    fn single_import(&self, user: usize, simple_name: &str) -> Option<&String> {
        self.imports[user]
            .iter()
            .find(|import| import.rsplit('.').next() == Some(simple_name))
    }

    fn resolve_by_wildcard(&self, user: usize, simple_name: &str) -> Option<usize> {
        for import in &*self.imports[user] {
            if let Some(outer) = import.strip_suffix(".*")
                && let Some(found) = self.resolve_full_name(&qualified_name(outer, simple_name))
                && self.is_visible_to(user, found)
            {
                return Some(found);
            }
        }
        None
    }

    fn is_visible_to(&self, user: usize, other: usize) -> bool {
        let other = &self.types[other];
        other.modifiers.visibility == Visibility::Public
            || other.package == self.types[user].package
    }

    /// Resolves a name that begins with its package. Its last parts may be inherited members.
    fn resolve_full_name(&self, name: &str) -> Option<usize> {
        if let Some(found) = self.index_of(name) {
            return Some(found);
        }
        for (dot, _) in name.rmatch_indices('.') {
            if let Some(outer) = self.index_of(&name[..dot])
                && let Some(found) = self.descend(outer, &name[dot + 1..])
            {
                return Some(found);
            }
        }
        None
    }

    /// Follows a path of member types, such as `Inner.Deep`. The path may be empty.
    fn descend(&self, outer: usize, path: &str) -> Option<usize> {
        let mut current = outer;
        for name in path.split_terminator('.') {
            current = self.member_type(current, name)?;
        }
        Some(current)
    }

    /// Finds a type that `owner` declares or inherits. Nearer ancestors are searched first.
    fn member_type(&self, owner: usize, name: &str) -> Option<usize> {
        let mut waiting = VecDeque::from([owner]);
        let mut seen = BTreeSet::new();
        while let Some(ancestor) = waiting.pop_front() {
            let full_name = qualified_name(&self.types[ancestor].name, name);
            if let Some(found) = self.index_of(&full_name) {
                let is_private = self.types[found].modifiers.visibility == Visibility::Private;
                if ancestor == owner || !is_private {
                    return Some(found);
                }
            }

            for &parent in &self.parents[ancestor] {
                if seen.insert(parent) {
                    waiting.push_back(parent);
                }
            }
        }
        None
    }

    fn enclosing_type(&self, nested: usize) -> Option<usize> {
        let Type { name, package, .. } = &self.types[nested];
        let (outer, _simple_name) = name.rsplit_once('.')?;
        if outer == package {
            return None;
        }
        self.index_of(outer)
    }

    fn index_of(&self, full_name: &str) -> Option<usize> {
        self.index_by_name.get(full_name).copied()
    }
}
