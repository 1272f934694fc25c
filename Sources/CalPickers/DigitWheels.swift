/// A picker for a number or a length of time, with one wheel for each part of a ``DigitFormat``.
public struct DigitWheels: WheelSet, Hashable {
    /// The digits and separators.
    public let format: DigitFormat
    /// The wheels, from the left. That of a separator has one row.
    public private(set) var wheels: [Wheel]

    /// A picker that shows `value`, which has to fit. A wheel that is not cyclic has one row for each of its digits.
    public init(_ format: DigitFormat, value: Double = 0, isCyclic: Bool = true) throws(PickerError) {
        self.init(format, digits: try format.rows(for: value), isCyclic: isCyclic)
    }

    /// A picker that shows any value, as ``DigitFormat/rounded(_:rule:)`` makes it fit.
    ///
    /// ```swift
    /// DigitWheels(.decimal, rounding: 10.5573).text  // "010.56"
    /// DigitWheels(.minutesSeconds, rounding: 683.7, rule: .down).text  // "11:23"
    /// ```
    public init(
        _ format: DigitFormat, rounding value: Double, rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero,
        isCyclic: Bool = true
    ) {
        self.init(format, digits: format.rows(rounding: value, rule: rule), isCyclic: isCyclic)
    }

    private init(_ format: DigitFormat, digits: [Int], isCyclic: Bool) {
        self.format = format
        wheels = zip(format.parts, digits).map { part, digit in
            part.isDigit && isCyclic
                ? Wheel(cycleLength: part.radix, value: digit) : Wheel(values: 0...part.radix - 1, value: digit)
        }
    }

    /// The chosen value.
    public var value: Double { format.uncheckedValue(of: wheels.map(\.value)) }

    /// The value as the wheels show it: `11:23`.
    public var text: String { format.text(of: wheels.map(\.value)) }

    /// Sets the value from code, which sends no event. A value that does not fit changes nothing.
    @discardableResult
    public mutating func setValue(_ value: Double, animated: Bool = false) throws(PickerError) -> WheelChange {
        show(try format.rows(for: value), animated: animated)
    }

    /// Sets any value from code, as ``DigitFormat/rounded(_:rule:)`` makes it fit. That sends no event.
    @discardableResult
    public mutating func setValue(
        rounding value: Double, rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero, animated: Bool = false
    ) -> WheelChange {
        show(format.rows(rounding: value, rule: rule), animated: animated)
    }

    private mutating func show(_ digits: [Int], animated: Bool) -> WheelChange {
        var change = WheelChange()
        for (index, digit) in digits.enumerated() {
            let start = wheels[index].row
            wheels[index].turn(to: digit)
            change.record(wheel: index, from: start, to: wheels[index].row, animated: animated)
        }
        return change
    }

    /// The digit or the separator.
    public func title(ofRow row: Int, inWheel index: Int) -> String {
        guard let digit = value(ofRow: row, inWheel: index) else { return "" }
        return format.parts[index].title(ofRow: digit)
    }

    /// Whether the row exists: any digit goes with any other.
    public func isValid(row: Int, inWheel index: Int) -> Bool {
        value(ofRow: row, inWheel: index) != nil
    }

    /// The row with that digit.
    public func row(forTyped number: Int, inWheel index: Int) -> Int? {
        guard wheels.indices.contains(index), wheels[index].values.contains(number) else { return nil }
        return wheels[index].row(for: number)
    }

    /// Takes the row that the person has left a wheel on.
    @discardableResult
    public mutating func settle(wheel index: Int, onRow row: Int) -> WheelChange {
        guard wheels.indices.contains(index) else { return WheelChange() }

        let oldValue = wheels[index].value
        wheels[index].rest(onRow: row)

        var change = recentring(ofWheel: index, leftOnRow: row)
        change.sendsEvent = wheels[index].value != oldValue
        return change
    }

    /// Turns a wheel by one digit, with no carry.
    @discardableResult
    public mutating func step(wheel index: Int, forward: Bool) -> WheelChange {
        guard wheels.indices.contains(index) else { return WheelChange() }
        return turn(wheel: index, by: forward ? 1 : -1)
    }
}
