/// What a front end has to do after an input to a picker: lay out, reload, turn, and then send the event.
public struct WheelChange: Hashable, Sendable {
    /// The turns to make, in order. Titles and validity may have changed on any wheel, so redraw the visible rows.
    public internal(set) var moves: [Move]
    /// The change event: whether the person has finished on a new value. Setting a value from code never sends it.
    public internal(set) var sendsEvent: Bool
    /// The wheels whose rows now stand for other values, and may differ in number. Reload them before the moves.
    public internal(set) var reloadedWheels: [Int]
    /// Whether the wheels differ in number, kind or order, so that they have to be laid out anew.
    public internal(set) var changesLayout: Bool

    /// A change, for a ``WheelSet`` of your own. By default there is nothing to do.
    public init(moves: [Move] = [], sendsEvent: Bool = false, reloadedWheels: [Int] = [], changesLayout: Bool = false) {
        self.moves = moves
        self.sendsEvent = sendsEvent
        self.reloadedWheels = reloadedWheels
        self.changesLayout = changesLayout
    }

    /// Adds what has to be done after this.
    mutating func append(_ later: WheelChange) {
        moves += later.moves
        sendsEvent = sendsEvent || later.sendsEvent
        reloadedWheels += later.reloadedWheels
        changesLayout = changesLayout || later.changesLayout
    }

    /// A reloaded wheel may have lost its place, so it gets its move even if the row's number is the same.
    mutating func recordReload(wheel: Int, from: Int, to: Int) {
        reloadedWheels.append(wheel)
        moves.append(Move(wheel: wheel, fromRow: from, toRow: to, isAnimated: false))
    }

    mutating func record(wheel: Int, from: Int, to: Int, animated: Bool) {
        guard from != to else { return }
        moves.append(Move(wheel: wheel, fromRow: from, toRow: to, isAnimated: animated))
    }
}
