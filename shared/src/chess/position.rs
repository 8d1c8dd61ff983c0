//! A position knows its legal moves, and what it says by itself about how the game stands.

use cozy_chess::{
    BitBoard, Board, CastleRights, Color, File, Piece, Rank, Square, get_pawn_attacks,
};

use super::moves::Move;

/// The game is drawn after this many plies without a capture or a pawn's move.
pub(super) const FIFTY_MOVE_PLIES: u8 = 100;

pub fn colour_name(colour: Color) -> &'static str {
    match colour {
        Color::White => "White",
        Color::Black => "Black",
    }
}

/// A game can be in this position. The only ways to get one are a checked FEN and a legal move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
}

/// Two positions have equal keys exactly when they count as a repetition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct RepetitionKey {
    pieces: [BitBoard; Piece::NUM],
    white: BitBoard,
    turn: Color,
    castling: [CastleRights; Color::NUM],
    en_passant: Option<Square>,
}

impl Position {
    pub fn turn(&self) -> Color {
        self.board.side_to_move()
    }

    /// Returns the number of the move, which starts at 1 and rises after Black has played.
    pub fn move_number(&self) -> u16 {
        self.board.fullmove_number()
    }

    pub fn at(&self, square: Square) -> Option<(Color, Piece)> {
        let colour = self.board.color_on(square)?;
        let piece = self.board.piece_on(square)?;
        Some((colour, piece))
    }

    pub fn count(&self, colour: Color, piece: Piece) -> u32 {
        self.board.colored_pieces(colour, piece).len()
    }

    /// Returns the king's square, if it is in check.
    pub fn check(&self) -> Option<Square> {
        is_in_check(&self.board).then(|| self.board.king(self.turn()))
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let mut legal = Vec::with_capacity(48);
        self.board.generate_moves(|moves| {
            for board_move in moves {
                legal.push(self.uci_move(board_move));
            }
            // Returning `true` would end the generation early.
            false
        });
        legal
    }

    /// Returns the move as it is recorded, if it is legal.
    ///
    /// Castling may also be asked for by moving the king onto its rook.
    pub fn legal(&self, requested: Move) -> Option<Move> {
        let board_move = self.board_move(requested);
        self.board
            .is_legal(board_move)
            .then(|| self.uci_move(board_move))
    }

    /// Returns the position after a move, or `None` if the move is not legal.
    pub fn after(&self, requested: Move) -> Option<Self> {
        let mut board = self.board.clone();
        board.try_play(self.board_move(requested)).ok()?;
        Some(Self { board })
    }

    /// Returns the rook's square, if this move castles.
    pub fn castling_rook(&self, played: Move) -> Option<Square> {
        let board_move = self.board_move(played);
        self.is_castling(board_move).then_some(board_move.to)
    }

    /// `cozy-chess` castles by moving the king onto its own rook.
    fn is_castling(&self, board_move: cozy_chess::Move) -> bool {
        self.board.color_on(board_move.to) == Some(self.turn())
    }

    /// Converts a move to the form of `cozy-chess`, which differs in castling.
    fn board_move(&self, uci_move: Move) -> cozy_chess::Move {
        let Move {
            from,
            mut to,
            promotion,
        } = uci_move;

        let is_king = from == self.board.king(self.turn());
        if is_king && from.file() == File::E && to.rank() == from.rank() {
            let rights = self.board.castle_rights(self.turn());
            let rook_file = match to.file() {
                File::G => rights.short,
                File::C => rights.long,
                _ => None,
            };
            if let Some(file) = rook_file {
                to = Square::new(file, to.rank());
            }
        }
        cozy_chess::Move {
            from,
            to,
            promotion,
        }
    }

    /// Converts a move from the form of `cozy-chess`, which differs in castling.
    pub(super) fn uci_move(&self, board_move: cozy_chess::Move) -> Move {
        let cozy_chess::Move {
            from,
            mut to,
            promotion,
        } = board_move;

        if self.is_castling(board_move) {
            let is_kingside = to.file() > from.file();
            let file = if is_kingside { File::G } else { File::C };
            to = Square::new(file, to.rank());
        }
        Move {
            from,
            to,
            promotion,
        }
    }

    /// Returns the en passant square, but only where a pawn really can take.
    ///
    /// A pinned pawn does not count, and nor does another piece that can go there.
    pub(super) fn en_passant(&self) -> Option<Square> {
        let side = self.turn();
        let to = Square::new(self.board.en_passant()?, Rank::Sixth.relative_to(side));
        let takers = get_pawn_attacks(to, !side) & self.board.colored_pieces(side, Piece::Pawn);
        for from in takers {
            let capture = cozy_chess::Move {
                from,
                to,
                promotion: None,
            };
            if self.board.is_legal(capture) {
                return Some(to);
            }
        }
        None
    }

    pub(super) fn repetition_key(&self) -> RepetitionKey {
        RepetitionKey {
            pieces: Piece::ALL.map(|piece| self.board.pieces(piece)),
            white: self.board.colors(Color::White),
            turn: self.turn(),
            castling: Color::ALL.map(|colour| *self.board.castle_rights(colour)),
            en_passant: self.en_passant(),
        }
    }

    /// Counts the ways to play `depth` plies, which is the usual test of move generation.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut leaves = 0;
        for legal_move in self.legal_moves() {
            if let Some(next) = self.after(legal_move) {
                leaves += next.perft(depth - 1);
            }
        }
        leaves
    }
}

pub(super) fn is_in_check(board: &Board) -> bool {
    !board.checkers().is_empty()
}

pub(super) fn has_legal_move(board: &Board) -> bool {
    board.generate_moves(|_| true)
}

/// Returns whether either side could still mate.
pub(super) fn has_mating_material(board: &Board) -> bool {
    can_mate(board, Color::White) || can_mate(board, Color::Black)
}

/// Returns whether a side's pieces could mate, with all the help that the other side's could give.
pub(super) fn can_mate(board: &Board, colour: Color) -> bool {
    let own = board.colors(colour);
    let pawns = board.pieces(Piece::Pawn);
    let knights = board.pieces(Piece::Knight);
    let bishops = board.pieces(Piece::Bishop);
    let queens = board.pieces(Piece::Queen);

    if !own.is_disjoint(pawns | board.pieces(Piece::Rook) | queens) {
        return true;
    }
    if !own.is_disjoint(knights) {
        // A lone knight needs a piece to wall the king in, and a queen could always take it.
        let is_lone = own.len() <= 2;
        let walls = board.colors(!colour) & !board.pieces(Piece::King) & !queens;
        return !is_lone || !walls.is_empty();
    }
    if !own.is_disjoint(bishops) {
        let on_light = !bishops.is_disjoint(BitBoard::LIGHT_SQUARES);
        let on_dark = !bishops.is_disjoint(BitBoard::DARK_SQUARES);
        return (on_light && on_dark) || !(pawns | knights).is_empty();
    }
    false
}
