import CalDates

/// The weekdays, days of the month and months outside which a rule gives no instance, as the bits of one number.
package struct DayMask: Sendable {
    /// The bits of one part. Its values start at 1.
    private struct Field {
        let firstBit: Int
        let valueCount: Int

        func bit(for value: Int) -> Int { 1 << (firstBit + value - 1) }

        /// A list that is empty, or that counts from the end, rules nothing out.
        func bits(for values: [Int]) -> Int {
            guard !values.isEmpty, values.allSatisfy((1...valueCount).contains) else {
                return ((1 << valueCount) - 1) << firstBit
            }
            return values.reduce(0) { $0 | bit(for: $1) }
        }
    }

    private static let weekday: Field = Field(firstBit: 0, valueCount: 7)
    private static let month: Field = Field(firstBit: 7, valueCount: 12)
    private static let dayOfMonth: Field = Field(firstBit: 19, valueCount: 31)

    package let bits: Int

    package init(bits: Int) {
        self.bits = bits
    }

    /// `nil` for a rule that has times of its own, counts other months, or moves days that are missing.
    init?(_ written: RecurrenceRule, start: Day) {
        guard !written.frequency.isWithinDay, !written.namesTimesOfDay else { return nil }
        guard written.system.hasGregorianMonths, written.skip == .omit else { return nil }

        let rule = written.completed(from: start)
        bits =
            Self.weekday.bits(for: rule.weekdays.map(\.weekday.rawValue))
            | Self.month.bits(for: rule.months.map(\.number))
            | Self.dayOfMonth.bits(for: rule.daysOfMonth)
    }

    func allows(_ day: Day) -> Bool {
        guard bits & Self.weekday.bit(for: day.weekday.rawValue) != 0 else { return false }

        let date = day.components
        return bits & Self.month.bit(for: date.month) != 0 && bits & Self.dayOfMonth.bit(for: date.day) != 0
    }
}
