//! One player's attempt at a puzzle.

use super::check::{Check, Reply, prove_last_move, solution_of};
use super::parry::{Parry, Verdict};
use super::puzzle::{Goal, Puzzle, after};
use crate::engine::proof::Proof;
use crate::engine::search::Report;
use crate::engine::solver::{Method, Solution};
use crate::engine::{Answer, Job, Limits};
use crate::rules::{Error, Foul, Game, Outcome, Point};

/// The nodes for the jobs that decide only how well the engine defends.
const SEARCH_NODES: u64 = 200_000;
const COMPARISON_NODES: u64 = 300_000;
const MOST_DEFENCES: usize = 12;
/// After this many of the search's defences have proved to lose, it plays the first and sees.
const MOST_TRIES: usize = 4;
/// The moves of a refutation that are given, unless it wins.
const LONGEST_REFUTATION: usize = 5;

/// Judges each move of the player and answers it. Any move that still wins is accepted, whatever the
/// puzzle's own solution is, and the defence is the one that puts the five off longest. If the goal is to
/// defend, any move is accepted after which the engine finds no win. A four that only delays is blocked, and the
/// player has to defend then.
///
/// Like a [`Review`](crate::workbench::review::Review) it does no searching itself: while it is
/// [thinking](Status::Thinking), it gives out jobs and takes in their answers.
#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    stage: Stage,
    winning_line: Vec<Point>,
    is_line_proven: bool,
    is_proven: bool,
}

/// How an [`Attempt`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It waits for the player's move.
    ToPlay,
    /// It has a job for the engine.
    Thinking,
    /// The player has won, or has defended.
    Solved,
    /// The last move has a [`Refutation`].
    Failed,
}

/// Why a move does not win, or does not defend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// The opponent's answer, and the play that is expected after it. It is empty if the move has filled the board.
    pub line: Vec<Point>,
    /// Whether the opponent wins by force.
    pub wins: bool,
}

/// Why an [`Attempt`] has refused a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AttemptError {
    /// It does not wait for one.
    #[error("it is not your move")]
    OutOfTurn,
    /// Renju forbids it.
    #[error("{0} is forbidden: it makes {1}")]
    Forbidden(Point, Foul),
    /// The rules do not allow it for another reason.
    #[error(transparent)]
    Illegal(#[from] Error),
}

#[derive(Clone, Debug)]
enum Stage {
    /// Checks the composer's ways to go on, before any is given as a hint.
    Vetting(Box<Check>),
    /// Looks for a win, as the composer has none that is proved.
    Preparing,
    ToPlay,
    /// Asks whether the last move starts a win by threats.
    Judging,
    /// It does, and these defences are still to be compared with the most stubborn so far.
    Comparing(Vec<Point>, Option<Resistance>),
    /// It was not shown to, so a search looks for the best defence.
    Searching(Doubt),
    /// Asks whether the player wins even after that defence.
    Checking(Doubt, Refutation),
    /// Checks the record's defence, before it is given as a hint.
    VettingDefence(Box<Parry>),
    /// Looks for a defence to give as a hint.
    SeekingDefence,
    /// Asks whether the last move defends.
    Parrying(Box<Parry>),
    Solved,
    Failed(Refutation),
}

/// A defence, and how the player wins against it.
#[derive(Clone, Debug)]
struct Resistance {
    point: Point,
    length: usize,
    line: Vec<Point>,
}

#[derive(Clone, Debug)]
struct Doubt {
    /// Whether the move is proved to start no win by threats.
    is_no_threat: bool,
    /// The defences that have proved to lose.
    beaten: Vec<Resistance>,
}

impl Attempt {
    /// An attempt with no move made. Unless the puzzle's solution is proved, it first thinks: to check
    /// that, or to find one.
    #[must_use]
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut attempt = Self {
            puzzle: puzzle.clone(),
            game: puzzle.game().clone(),
            stage: Stage::ToPlay,
            winning_line: puzzle.solution().to_vec(),
            is_line_proven: true,
            is_proven: true,
        };
        if !puzzle.is_proven {
            attempt.winning_line.clear();
            match (puzzle.goal, puzzle.solution().first()) {
                (Goal::Win, _) => attempt.vet(Check::new(puzzle.game(), puzzle.lines.clone())),
                (Goal::Defend, Some(&first)) => {
                    attempt.vet_defence(Parry::new(&after(puzzle.game(), &[first]), SEARCH_NODES));
                }
                (Goal::Defend, None) => attempt.stage = Stage::SeekingDefence,
            }
        }
        attempt
    }

    /// The puzzle's position with the moves so far.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it waits for, or how it has ended.
    #[must_use]
    pub fn status(&self) -> Status {
        match self.stage {
            Stage::ToPlay => Status::ToPlay,
            Stage::Solved => Status::Solved,
            Stage::Failed(_) => Status::Failed,
            _ => Status::Thinking,
        }
    }

    /// Why the last move fails, if it does.
    #[must_use]
    pub fn refutation(&self) -> Option<&Refutation> {
        match &self.stage {
            Stage::Failed(refutation) => Some(refutation),
            _ => None,
        }
    }

    /// A way to win or to defend from the player's latest turn, for a hint or the answer. It is empty if none is known.
    #[must_use]
    pub fn winning_line(&self) -> &[Point] {
        &self.winning_line
    }

    /// False if that line is the composer's, which the engine can neither prove nor refute.
    #[must_use]
    pub fn is_line_proven(&self) -> bool {
        self.is_line_proven
    }

    /// False if the engine could neither prove nor refute the player's last move, and has let it pass.
    #[must_use]
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// Makes the player's move, after which it usually thinks.
    ///
    /// # Errors
    /// If it is not the player's turn, or the move is not legal. Nothing has changed then.
    pub fn play(&mut self, point: Point) -> Result<(), AttemptError> {
        if self.status() != Status::ToPlay {
            return Err(AttemptError::OutOfTurn);
        }
        debug_assert!(self.is_players_turn());
        self.game.play(point).map_err(|error| match error.foul(&self.game) {
            Some((point, foul)) => AttemptError::Forbidden(point, foul),
            None => error.into(),
        })?;
        match self.puzzle.goal {
            Goal::Win => self.settle(Stage::Judging),
            Goal::Defend => self.parry(Parry::new(&self.game, SEARCH_NODES)),
        }
        Ok(())
    }

    /// Takes back a move that has failed, for another try. Otherwise it does nothing.
    pub fn retry(&mut self) {
        if self.status() == Status::Failed {
            self.game.undo();
            self.stage = Stage::ToPlay;
        }
    }

    /// What it needs of the engine, if it is thinking. It gives the same job until that is answered.
    #[must_use]
    pub fn next_job(&self, limits: &Limits) -> Option<Job<Reply>> {
        let game = self.game.clone();
        Some(match &self.stage {
            Stage::Preparing => Job::solve(game, Method::Threats, *limits).map(Reply::Solver),
            Stage::Vetting(check) => check.next_job(limits)?,
            Stage::Judging => prove_last_move(game, limits)?,
            Stage::Comparing(defences, _) => {
                let limits = limits.nodes(COMPARISON_NODES);
                Job::shortest_win(after(&game, &[*defences.last()?]), Method::Threats, limits).map(Reply::Solver)
            }
            Stage::Searching(doubt) => {
                let beaten: Vec<_> = doubt.beaten.iter().map(|defence| defence.point).collect();
                let job = Job::analyse(game, limits.nodes(SEARCH_NODES));
                job.with(move |request| request.excluding(&beaten)).map(Reply::Search)
            }
            Stage::Checking(_, refutation) => {
                Job::solve(after(&game, &refutation.line[..1]), Method::Threats, *limits).map(Reply::Solver)
            }
            Stage::VettingDefence(parry) | Stage::Parrying(parry) => parry.next_job(limits)?,
            Stage::SeekingDefence => Job::analyse(game, limits.nodes(SEARCH_NODES)).map(Reply::Search),
            Stage::ToPlay | Stage::Solved | Stage::Failed(_) => return None,
        })
    }

    /// Takes the answer to [`Attempt::next_job`]. It ignores one of another kind.
    pub fn accept(&mut self, answer: &Reply) {
        match (self.stage.clone(), answer) {
            (Stage::Preparing, Reply::Solver(Answer::Win(solution))) => {
                if let Some(proof) = solution.proof() {
                    self.winning_line = proof.main_line();
                    self.is_line_proven = true;
                }
                self.stage = Stage::ToPlay;
            }
            (Stage::Vetting(mut check), _) => {
                check.accept(answer);
                self.vet(*check);
            }
            (Stage::Judging, Reply::Solver(Answer::FirstMoves(moves))) => self.judge(moves),
            (Stage::Comparing(defences, best), Reply::Solver(Answer::ShortestWin { solution, .. })) => {
                self.compare(defences, best, solution);
            }
            (Stage::Searching(doubt), Reply::Search(report)) => self.weigh(doubt, report),
            (Stage::Checking(doubt, refutation), Reply::Solver(Answer::Win(solution))) => {
                self.check(doubt, refutation, solution);
            }
            (Stage::VettingDefence(mut parry), _) => {
                parry.accept(answer);
                self.vet_defence(*parry);
            }
            (Stage::SeekingDefence, Reply::Search(report)) => {
                self.winning_line = Vec::from_iter((!report.score().is_loss()).then(|| report.best()));
                self.stage = Stage::ToPlay;
            }
            (Stage::Parrying(mut parry), _) => {
                parry.accept(answer);
                self.parry(*parry);
            }
            _ => {}
        }
    }

    fn vet_defence(&mut self, parry: Parry) {
        self.stage = match parry.verdict() {
            None => Stage::VettingDefence(Box::new(parry)),
            Some(Verdict::Loses(_)) => Stage::SeekingDefence,
            Some(Verdict::Holds { .. } | Verdict::Delays(_)) => {
                self.winning_line = self.puzzle.solution()[..1].to_vec();
                Stage::ToPlay
            }
        };
    }

    fn parry(&mut self, parry: Parry) {
        let is_solver_blind = self.puzzle.method == Some(Method::Any);
        let repeats_the_mistake =
            self.game.moves() == self.puzzle.missed_by.as_slice() && self.puzzle.moves_to_win().is_some();
        match parry.verdict().cloned() {
            None => self.stage = Stage::Parrying(Box::new(parry)),
            // A review may have proved more than these jobs can.
            Some(Verdict::Holds { .. }) if is_solver_blind && repeats_the_mistake => {
                let line = self.puzzle.punishment.clone();
                self.fail(Refutation { line, wins: true });
            }
            Some(Verdict::Holds { is_proven }) => {
                self.is_proven = is_proven && !is_solver_blind;
                self.stage = Stage::Solved;
            }
            Some(Verdict::Delays(block)) => {
                self.game = after(&self.game, &[block]);
                self.stage = Stage::SeekingDefence;
            }
            Some(Verdict::Loses(line)) => self.fail(Refutation { line, wins: true }),
        }
    }

    fn vet(&mut self, check: Check) {
        if !check.is_done() {
            self.stage = Stage::Vetting(Box::new(check));
            return;
        }
        self.is_line_proven = check.is_proven();
        self.winning_line = check.into_lines().into_iter().next().unwrap_or_default();
        self.stage = if self.is_line_proven {
            Stage::ToPlay
        } else {
            Stage::Preparing
        };
    }

    fn judge(&mut self, moves: &[(Point, Solution)]) {
        let solution = solution_of(moves, self.game.moves().last());
        let Some(Solution::Win(proof)) = solution else {
            self.stage = Stage::Searching(Doubt {
                is_no_threat: solution == Some(&Solution::None),
                beaten: Vec::new(),
            });
            return;
        };
        // The last of them is compared first, and of two that resist alike the earlier is played.
        let main_line = proof.main_line();
        let mut defences: Vec<_> = proof.defences().iter().map(|defence| defence.point).collect();
        defences.retain(|point| Some(point) != main_line.get(1));
        defences.truncate(MOST_DEFENCES);
        defences.reverse();
        defences.extend(main_line.get(1));
        defences.retain(|&point| self.game.check(point).is_ok());
        if defences.is_empty() {
            defences.extend(self.game.legal_moves().next());
        }
        self.stage = Stage::Comparing(defences, None);
    }

    fn compare(&mut self, mut defences: Vec<Point>, best: Option<Resistance>, solution: &Solution) {
        let Some(point) = defences.pop() else { return };
        let resistance = Resistance::of(point, solution.proof());
        let best = best
            .filter(|best| best.length >= resistance.length)
            .unwrap_or(resistance);
        if defences.is_empty() {
            self.defend(best, true);
        } else {
            self.stage = Stage::Comparing(defences, Some(best));
        }
    }

    fn weigh(&mut self, doubt: Doubt, report: &Report) {
        let score = report.score();
        let mut line = report.lines[0].moves.clone();
        if score.is_loss() {
            let searched = Resistance {
                point: line.remove(0),
                length: score.forced_in().unwrap_or(0).unsigned_abs() as usize,
                line,
            };
            self.defend(doubt.beaten.into_iter().next().unwrap_or(searched), true);
            return;
        }
        let wins = score.is_win();
        if !wins {
            line.truncate(LONGEST_REFUTATION);
        }
        let refutation = Refutation { line, wins };
        if wins || after(&self.game, &[report.best()]).outcome().is_some() {
            self.fail(refutation);
        } else {
            self.stage = Stage::Checking(doubt, refutation);
        }
    }

    fn check(&mut self, mut doubt: Doubt, refutation: Refutation, solution: &Solution) {
        let resistance = Resistance::of(refutation.line[0], solution.proof());
        let is_composed = |line: &Vec<Point>| line.starts_with(self.game.moves());
        match solution {
            Solution::Win(_) => {
                doubt.beaten.push(resistance);
                if doubt.beaten.len() < MOST_TRIES {
                    self.stage = Stage::Searching(doubt);
                } else {
                    self.defend(doubt.beaten.swap_remove(0), false);
                }
            }
            // A composer may see a win with quiet moves, which the solver does not look for.
            _ if self.puzzle.lines.iter().any(is_composed) => self.defend(resistance, false),
            Solution::Unknown if !doubt.is_no_threat => self.defend(resistance, false),
            Solution::None | Solution::Unknown => self.fail(refutation),
        }
    }

    fn defend(&mut self, resistance: Resistance, is_proven: bool) {
        debug_assert!(!self.is_players_turn());
        if self.game.play(resistance.point).is_err() {
            return;
        }
        if self.game.outcome().is_some() && self.game.outcome() != Some(self.win()) {
            self.game.undo();
            let line = vec![resistance.point];
            self.fail(Refutation { line, wins: false });
            return;
        }
        self.is_proven = is_proven;
        self.winning_line = resistance.line;
        self.is_line_proven = true;
        self.settle(Stage::ToPlay);
        let rest = |line: &Vec<Point>| Some(line.strip_prefix(self.game.moves())?.to_vec());
        let composed: Vec<_> = self
            .puzzle
            .lines
            .iter()
            .filter_map(rest)
            .filter(|rest| !rest.is_empty())
            .collect();
        if self.winning_line.is_empty() && !composed.is_empty() {
            self.vet(Check::new(&self.game, composed));
        }
    }

    /// Goes on to this `stage`, unless the last move has ended the game.
    fn settle(&mut self, stage: Stage) {
        match self.game.outcome() {
            None => self.stage = stage,
            Some(outcome) if outcome == self.win() => self.stage = Stage::Solved,
            Some(_) => self.fail(Refutation {
                line: Vec::new(),
                wins: false,
            }),
        }
    }

    fn fail(&mut self, refutation: Refutation) {
        debug_assert!(!self.is_players_turn(), "a retry takes back one move, the player's");
        self.stage = Stage::Failed(refutation);
    }

    fn is_players_turn(&self) -> bool {
        self.game.mover() == self.puzzle.game().mover()
    }

    fn win(&self) -> Outcome {
        Outcome::Win(self.puzzle.game().mover())
    }
}

impl Resistance {
    /// A defence whose `proof` was not found in time is the most stubborn of all.
    fn of(point: Point, proof: Option<&Proof>) -> Self {
        Self {
            point,
            length: proof.map_or(usize::MAX, Proof::length),
            line: proof.map(Proof::main_line).unwrap_or_default(),
        }
    }
}
