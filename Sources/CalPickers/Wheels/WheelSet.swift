/// Wheels side by side that together choose one value: all that a front end needs to draw and drive a picker.
///
/// A wheel or a row that does not exist has an empty title and is not valid. Input to such a wheel does nothing.
public protocol WheelSet: Sendable {
    /// The wheels, in reading order.
    var wheels: [Wheel] { get }

    /// The indices of the wheels as they stand from left to right.
    var displayOrder: [Int] { get }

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

    func value(ofRow row: Int, inWheel index: Int) -> Int? {
        guard wheels.indices.contains(index) else { return nil }
        guard (0..<wheels[index].rowCount).contains(row) else { return nil }
        return wheels[index].value(atRow: row)
    }

    /// One row on, or one row back.
    func rowStep(forward: Bool) -> Int {
        guard forward else { return -1 }
        return 1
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
