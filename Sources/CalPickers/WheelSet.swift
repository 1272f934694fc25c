import CalDates

/// Wheels side by side that together choose one value: all that a front end needs to draw and drive a picker.
///
/// A wheel or a row that does not exist has an empty title and is not valid. Input to such a wheel does nothing.
public protocol WheelSet: Sendable {
    /// The wheels, in reading order.
    var wheels: [Wheel] { get }

    /// The indices of the wheels as they stand from left to right.
    var displayOrder: [Int] { get }

    /// What a wheel chooses, in English, for a screen reader: "Month".
    func name(ofWheel index: Int) -> String

    /// The text of a row.
    func title(ofRow row: Int, inWheel index: Int) -> String

    /// Whether a row can be chosen while the wheels of larger units stay as they are. Grey the others.
    func isValid(row: Int, inWheel index: Int) -> Bool

    /// The row that typing `number` means, if there is one.
    func row(forTyped number: Int, inWheel index: Int) -> Int?

    /// Takes the row that the person has left a wheel on, and corrects the value if it is not valid.
    @discardableResult
    mutating func settle(wheel index: Int, onRow row: Int) -> WheelChange

    /// Turns a wheel by one row, as an arrow key does, and on past rows that do not exist, such as 30 February.
    @discardableResult
    mutating func step(wheel index: Int, forward: Bool) -> WheelChange
}

extension WheelSet {
    /// The wheels in their own order, as digits are in every language.
    public var displayOrder: [Int] { Array(wheels.indices) }

    /// "Wheel 1" for the first that can be turned, and so on.
    public func name(ofWheel index: Int) -> String {
        focusOrder.firstIndex(of: index).map { "Wheel \($0 + 1)" } ?? ""
    }

    /// The wheels in the order in which Tab and a screen reader visit them. A separator, with one row, is left out.
    public var focusOrder: [Int] { wheels.indices.filter { wheels[$0].rowCount > 1 } }

    /// What a screen reader says of a wheel, which ``step(wheel:forward:)`` adjusts.
    public func accessibility(ofWheel index: Int) -> AccessibilityElement? {
        guard wheels.indices.contains(index) else { return nil }
        return AccessibilityElement(
            label: name(ofWheel: index), value: title(ofRow: wheels[index].row, inWheel: index),
            traits: [wheels[index].rowCount > 1 ? .adjustable : .disabled])
    }

    func value(ofRow row: Int, inWheel index: Int) -> Int? {
        guard wheels.indices.contains(index) else { return nil }
        guard (0..<wheels[index].rowCount).contains(row) else { return nil }
        return wheels[index].value(atRow: row)
    }

    /// The unseen jump from the row that the person left a wheel on to the row on which it has come to rest.
    func recentring(ofWheel index: Int, leftOnRow row: Int) -> WheelChange {
        let wheel = wheels[index]
        var change = WheelChange()
        change.record(wheel: index, from: wheel.nearestRow(to: row), to: wheel.row, animated: false)
        return change
    }

    /// Settles `distance` rows away. No finger has moved the wheel there, so that turn is the first move.
    mutating func turn(wheel index: Int, by distance: Int) -> WheelChange {
        let start = wheels[index].row
        let target = start + distance
        var change = WheelChange()
        change.record(wheel: index, from: start, to: wheels[index].nearestRow(to: target), animated: true)

        change.append(settle(wheel: index, onRow: target))
        return change
    }
}

/// What a front end has to do after an input to a picker: lay out, reload, turn, and then send the event.
public struct WheelChange: Hashable, Sendable {
    /// One turn of one wheel.
    public struct Move: Hashable, Sendable {
        /// The index of the wheel.
        public let wheel: Int
        /// The row that it stands on.
        public let fromRow: Int
        /// The row to turn it to.
        public let toRow: Int
        /// Whether the turn should be seen. Recentring never is.
        public let isAnimated: Bool

        /// A turn.
        public init(wheel: Int, fromRow: Int, toRow: Int, isAnimated: Bool) {
            self.wheel = wheel
            self.fromRow = fromRow
            self.toRow = toRow
            self.isAnimated = isAnimated
        }
    }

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
