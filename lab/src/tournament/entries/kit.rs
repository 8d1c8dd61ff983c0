//! The kits are the Java and Python that strategies are written against and run with.
//!
//! Their files are built into this program, from `lab/kits/`.

pub(super) struct KitFile {
    /// This is relative to the kit's folder, with `/` between its parts.
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! kit_file {
    ($language:literal, $path:literal) => {
        KitFile {
            path: $path,
            text: include_str!(concat!("../../../kits/", $language, "/", $path)),
        }
    };
}

pub(super) const PYTHON_MODULE: KitFile = kit_file!("python", "hordehall.py");
pub(super) const JAVA_STARTER: KitFile = kit_file!("java", "Starter.java");

/// Students' copies of these classes give way to ours.
pub(super) const JAVA_API_CLASSES: [&str; 3] = ["UnoPlayer", "Card", "GameState"];
pub(super) const JAVA_API: &[KitFile] = &[
    kit_file!("java", "uno/UnoPlayer.java"),
    kit_file!("java", "uno/Card.java"),
    kit_file!("java", "uno/GameState.java"),
];
/// These are the rest of the course's classes. Each is compiled only for an entry that uses it, and
/// has none of its own by that name.
pub(super) const JAVA_ENGINE: &[KitFile] = &[
    kit_file!("java", "uno/Deck.java"),
    kit_file!("java", "uno/EmptyDeckException.java"),
    kit_file!("java", "uno/Game.java"),
    kit_file!("java", "uno/Hand.java"),
    kit_file!("java", "uno/Scoreboard.java"),
    kit_file!("java", "uno/UnoSimulation.java"),
];
/// These speak the line protocol on behalf of a Java strategy.
pub(super) const JAVA_HOST: &[KitFile] = &[
    kit_file!("java", "hordehall/Host.java"),
    kit_file!("java", "hordehall/Line.java"),
    kit_file!("java", "hordehall/Seat.java"),
    kit_file!("java", "hordehall/Statics.java"),
];
