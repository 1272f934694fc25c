/// What a front end has to do after an input to a picker.
public struct WheelChange: Hashable, Sendable {
    /// The turns to make, in order. Titles and validity may have changed on any wheel, so redraw the visible rows.
    public internal(set) var moves: [Move] = []
    /// The change event: whether the person has finished on a new value. Setting a value from code never sends it.
    public internal(set) var sendsEvent: Bool = false

    mutating func record(wheel: Int, from: Int, to: Int, animated: Bool) {
        guard from != to else { return }
        moves.append(Move(wheel: wheel, fromRow: from, toRow: to, isAnimated: animated))
    }
}
