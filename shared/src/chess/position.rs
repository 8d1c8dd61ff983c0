//! One position: its moves, and what it says by itself about how the game stands.

use std::fmt;
use std::str::FromStr;

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square, get_pawn_attacks};
use serde::{Deserialize, Serialize};

/// As UCI has it: castling is the king's move of two squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Piece>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move looks like e2e4 or e7e8q")]
pub struct NoSuchMove;

impl FromStr for Move {
    type Err = NoSuchMove;

    fn from_str(text: &str) -> Result<Self, NoSuchMove> {
        let square = |at: usize| {
            text.get(at..at + 2)
                .and_then(|name| name.parse().ok())
                .ok_or(NoSuchMove)
        };
        let from = square(0)?;
        let to = square(2)?;
        let promotion = Some(&text[4..])
            .filter(|letter| !letter.is_empty())
            .map(str::parse)
            .transpose();
        Ok(Self {
            from,
            to,
            promotion: promotion.map_err(|_| NoSuchMove)?,
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        cozy_chess::Move {
            from: self.from,
            to: self.to,
            promotion: self.promotion,
        }
        .fmt(f)
    }
}

impl From<Move> for String {
    fn from(played: Move) -> Self {
        played.to_string()
    }
}

impl TryFrom<String> for Move {
    type Error = NoSuchMove;

    fn try_from(text: String) -> Result<Self, NoSuchMove> {
        text.parse()
    }
}

/// One that a game can be in. The only ways to get one are a checked FEN and a legal move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Position(pub(super) Board);

/// Equal for two positions exactly when they count as a repetition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    pieces: [BitBoard; Piece::NUM],
    white: BitBoard,
    turn: Color,
    castling: [cozy_chess::CastleRights; Color::NUM],
    en_passant: Option<Square>,
}

impl Position {
    pub fn turn(&self) -> Color {
        self.0.side_to_move()
    }

    /// Counted from 1, and rising after Black's move.
    pub fn move_number(&self) -> u16 {
        self.0.fullmove_number()
    }

    pub fn at(&self, square: Square) -> Option<(Color, Piece)> {
        self.0.color_on(square).zip(self.0.piece_on(square))
    }

    pub fn count(&self, colour: Color, piece: Piece) -> u32 {
        self.0.colored_pieces(colour, piece).len()
    }

    /// The king's square, if it is in check.
    pub fn check(&self) -> Option<Square> {
        (!self.0.checkers().is_empty()).then(|| self.0.king(self.turn()))
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        self.0.generate_moves(|of_piece| {
            moves.extend(of_piece.into_iter().map(|inner| self.outward(inner)));
            false
        });
        moves
    }

    /// The move as it is recorded, if it is legal. Castling may also be asked for by moving the king onto its rook.
    pub fn legal(&self, wish: Move) -> Option<Move> {
        let inner = self.inward(wish);
        self.0.is_legal(inner).then(|| self.outward(inner))
    }

    /// `None` if the move is not legal.
    pub fn after(&self, wish: Move) -> Option<Self> {
        let mut board = self.0.clone();
        board.try_play(self.inward(wish)).ok().map(|()| Self(board))
    }

    /// The rook's square, if this move castles.
    pub fn castling_rook(&self, played: Move) -> Option<Square> {
        let inner = self.inward(played);
        (self.0.color_on(inner.to) == Some(self.turn())).then_some(inner.to)
    }

    /// The crate castles by moving the king onto its rook.
    fn inward(
        &self,
        Move {
            from,
            to,
            promotion,
        }: Move,
    ) -> cozy_chess::Move {
        let is_king_at_home =
            from == self.0.king(self.turn()) && from.file() == File::E && to.rank() == from.rank();
        let rights = self.0.castle_rights(self.turn());
        let rook = match to.file() {
            File::G if is_king_at_home => rights.short,
            File::C if is_king_at_home => rights.long,
            _ => None,
        };
        cozy_chess::Move {
            from,
            to: rook.map_or(to, |file| Square::new(file, to.rank())),
            promotion,
        }
    }

    pub(super) fn outward(
        &self,
        cozy_chess::Move {
            from,
            to,
            promotion,
        }: cozy_chess::Move,
    ) -> Move {
        let castles = self.0.color_on(to) == Some(self.turn());
        let file = if to.file() > from.file() {
            File::G
        } else {
            File::C
        };
        Move {
            from,
            to: if castles {
                Square::new(file, to.rank())
            } else {
                to
            },
            promotion,
        }
    }

    /// Only where a pawn really can take: one that is pinned, or another piece that can go there, does not count.
    pub(super) fn en_passant(&self) -> Option<Square> {
        let to = Square::new(self.0.en_passant()?, Rank::Sixth.relative_to(self.turn()));
        let pawns =
            get_pawn_attacks(to, !self.turn()) & self.0.colored_pieces(self.turn(), Piece::Pawn);
        pawns
            .into_iter()
            .any(|from| {
                self.0.is_legal(cozy_chess::Move {
                    from,
                    to,
                    promotion: None,
                })
            })
            .then_some(to)
    }

    pub(super) fn key(&self) -> Key {
        Key {
            pieces: Piece::ALL.map(|piece| self.0.pieces(piece)),
            white: self.0.colors(Color::White),
            turn: self.turn(),
            castling: Color::ALL.map(|colour| *self.0.castle_rights(colour)),
            en_passant: self.en_passant(),
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        self.0.generate_moves(|_| true)
    }

    /// Whether its pieces could mate, with all the help that the other side's pieces could give.
    pub(super) fn can_mate(&self, colour: Color) -> bool {
        can_mate(&self.0, colour)
    }

    /// The number of ways to play so many plies.
    pub fn perft(&self, depth: u32) -> u64 {
        let Some(deeper) = depth.checked_sub(1) else {
            return 1;
        };
        self.legal_moves()
            .into_iter()
            .filter_map(|each| self.after(each))
            .map(|next| next.perft(deeper))
            .sum()
    }
}

pub(super) fn can_mate(board: &Board, colour: Color) -> bool {
    let own = board.colors(colour);
    let all = |piece| board.pieces(piece);
    let knights = all(Piece::Knight);
    let bishops = all(Piece::Bishop);
    if !(own & (all(Piece::Pawn) | all(Piece::Rook) | all(Piece::Queen))).is_empty() {
        true
    } else if !(own & knights).is_empty() {
        // A lone knight needs a piece to wall the king in, and a queen could always take it.
        own.len() > 2
            || !(board.colors(!colour) & !all(Piece::King) & !all(Piece::Queen)).is_empty()
    } else if !(own & bishops).is_empty() {
        let on_both_colours = [BitBoard::LIGHT_SQUARES, BitBoard::DARK_SQUARES]
            .iter()
            .all(|&squares| !(bishops & squares).is_empty());
        on_both_colours || !(all(Piece::Pawn) | knights).is_empty()
    } else {
        false
    }
}
