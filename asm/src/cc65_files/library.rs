//! Takes from libraries the members that a program needs, in ld65's order.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::Cursor;
use super::load::load;
use super::module::Module;
use super::{Fault, Reading};
use crate::layout::TableRule;
use crate::names::{Name, Names};
use crate::object::{Definition, Linkage, Object, SymbolId, Table};
use crate::problem::Outcome;

const MAGIC: &[u8; 4] = b"naUz";
const VERSION: u16 = 0x0D;

/// The libraries of one build, and what the program still lacks.
pub struct Libraries {
    libraries: Vec<Library>,
    needs: Needs,
}

struct Library {
    path: String,
    bytes: Rc<[u8]>,
    members: Vec<Member>,
    /// The members that export each name.
    exporters: FxHashMap<Name, Vec<usize>>,
}

struct Member {
    name: String,
    start: usize,
    len: usize,
    exports: Vec<Name>,
    is_taken: bool,
}

struct Needs {
    exported: FxHashSet<Name>,
    /// Each name that nothing exports yet, with the program's own import that led to it.
    wanted: FxHashMap<Name, SymbolId>,
    /// The name that an entry in each table makes necessary.
    table_imports: Vec<(Table, Name)>,
    symbols_seen: usize,
}

impl Libraries {
    pub fn new(tables: &[TableRule], object: &mut Object) -> Libraries {
        let names = &mut object.names;
        let import = |rule: &TableRule| Some((rule.table, names.intern(rule.import.as_ref()?)));
        Libraries {
            libraries: Vec::new(),
            needs: Needs {
                exported: object
                    .predefined
                    .iter()
                    .map(|constant| constant.name)
                    .collect(),
                wanted: FxHashMap::default(),
                table_imports: tables.iter().filter_map(import).collect(),
                symbols_seen: 0,
            },
        }
    }

    /// Links the members that the units so far need.
    pub fn add(&mut self, path: &str, bytes: Rc<[u8]>, object: &mut Object) -> Outcome {
        let library = Library::open(path, bytes, &mut object.names);
        let mut library = library.map_err(|fault| fault.in_file(path))?;
        library.supply(&mut self.needs, object)?;
        self.libraries.push(library);
        Ok(())
    }

    /// Links what later units need too. There ld65 would fail, so no program's bytes differ from its.
    pub fn search_again(&mut self, object: &mut Object) -> Outcome {
        loop {
            let units = object.symbols.scopes.len();
            for library in &mut self.libraries {
                library.supply(&mut self.needs, object)?;
            }
            if object.symbols.scopes.len() == units {
                return Ok(());
            }
        }
    }
}

impl Needs {
    /// Takes in the units that have been added since the last call.
    fn catch_up(&mut self, object: &Object) {
        let symbols = &object.symbols;
        for id in (self.symbols_seen as u32..symbols.entries.len() as u32).map(SymbolId) {
            let meant = symbols.follow_aliases(id);
            if symbols[id].linkage == Linkage::Export {
                self.export(symbols[id].name);
            } else if symbols[id].referenced && symbols[meant].definition == Definition::Import {
                self.want(symbols[meant].name, meant);
            }
        }
        self.symbols_seen = symbols.entries.len();
        for entry in &object.table_entries {
            if let Some(name) = self.table_import(entry.table) {
                self.want(name, entry.routine);
            }
        }
    }

    fn export(&mut self, name: Name) {
        self.exported.insert(name);
        self.wanted.remove(&name);
    }

    /// Tells whether it was not wanted before.
    fn want(&mut self, name: Name, cause: SymbolId) -> bool {
        let is_new = !self.exported.contains(&name) && !self.wanted.contains_key(&name);
        if is_new {
            self.wanted.insert(name, cause);
        }
        is_new
    }

    fn table_import(&self, table: Table) -> Option<Name> {
        let import = self.table_imports.iter().find(|import| import.0 == table);
        import.map(|import| import.1)
    }
}

impl Library {
    fn open(path: &str, bytes: Rc<[u8]>, names: &mut Names) -> Reading<Library> {
        let mut header = Cursor::at(&bytes, 0)?;
        header.heading(MAGIC, VERSION)?;
        let mut unclaimed = bytes.len();
        let members = Cursor::at(&bytes, header.u32()? as usize)?.list(|index| {
            let name = String::from_utf8_lossy(index.string()?).into_owned();
            let (_flags, _modified) = (index.u16()?, index.u32()?);
            let (start, len) = (index.u32()? as usize, index.u32()? as usize);
            unclaimed = (unclaimed.checked_sub(len))
                .ok_or(Fault::Damaged("its members are larger than it is"))?;
            let exports = Module::open(Cursor::at(&bytes, start)?.take(len)?)?.exports()?;
            Ok(Member {
                name,
                start,
                len,
                exports: exports
                    .iter()
                    .map(|it| names.intern(it.symbol.name))
                    .collect(),
                is_taken: false,
            })
        })?;
        let mut exporters = FxHashMap::<_, Vec<_>>::default();
        for (index, member) in members.iter().enumerate() {
            for &name in &member.exports {
                exporters.entry(name).or_default().push(index);
            }
        }
        Ok(Library {
            path: path.to_owned(),
            bytes,
            members,
            exporters,
        })
    }

    fn module(&self, index: usize) -> Reading<Module<'_>> {
        let Member { start, len, .. } = self.members[index];
        Module::open(&self.bytes[start..start + len])
    }

    /// Whichever members are chosen, they are linked in the library's own order.
    fn supply(&mut self, needs: &mut Needs, object: &mut Object) -> Outcome {
        needs.catch_up(object);
        let chosen = self.choose(needs, &mut object.names);
        let mut chosen = chosen.map_err(|fault| fault.in_file(&self.path))?;
        chosen.sort();
        for (index, cause) in chosen {
            let path = format!("{}({})", self.path, self.members[index].name);
            let imports = self
                .module(index)
                .and_then(|module| load(&path, &module, object, None));
            let imports = imports.map_err(|fault| fault.in_file(&path))?;
            object
                .needed_for
                .extend(imports.into_iter().map(|import| (import, cause)));
        }
        Ok(())
    }

    /// Goes round and round the members as ld65 does, which decides between two that export one
    /// name. Gives each that is taken, with the program's import that it is for.
    fn choose(&mut self, needs: &mut Needs, names: &mut Names) -> Reading<Vec<(usize, SymbolId)>> {
        let exporters =
            |library: &Self, name| library.exporters.get(&name).cloned().unwrap_or_default();
        let wanted = needs.wanted.keys();
        let mut candidates: BTreeSet<_> = wanted.flat_map(|&name| exporters(self, name)).collect();
        let (mut chosen, mut position) = (Vec::new(), 0);
        while let Some(&index) = candidates.range(position..).next().or(candidates.first()) {
            candidates.remove(&index);
            position = index;
            let member = &mut self.members[index];
            let cause = member
                .exports
                .iter()
                .find_map(|name| needs.wanted.get(name));
            let Some(&cause) = cause.filter(|_| !member.is_taken) else {
                continue;
            };
            member.is_taken = true;
            member.exports.iter().for_each(|&name| needs.export(name));
            chosen.push((index, cause));

            let module = self.module(index)?;
            let tables = module
                .exports()?
                .into_iter()
                .flat_map(|export| export.tables);
            let mut imports: Vec<_> = tables
                .filter_map(|(table, _)| needs.table_import(table))
                .collect();
            imports.extend(
                module
                    .imports()?
                    .iter()
                    .map(|import| names.intern(import.name)),
            );
            for name in imports.into_iter().filter(|&name| needs.want(name, cause)) {
                candidates.extend(exporters(self, name));
            }
        }
        Ok(chosen)
    }
}
