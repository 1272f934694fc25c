import CLibical
import CalDates
import CalEvents
import CalSupport

/// Every exception to "libical reads and writes": what it is shown to get wrong, and what is done instead.
///
/// `LibicalFaultTests` shows each fault on the bare library. The guards hold for any version, with the fault or not.
enum LibicalFaults {
    /// libical keeps numbers in 32 bits, and lets larger ones wrap.
    static var largestNumber: Int { 999_999_999 }
    private static var mostDigits: Int { 9 }

    // MARK: What it must not read

    /// It drops an empty value, trims the blanks at a value's edges, and ends a value at a NUL.
    static func alters(_ value: ByteView) -> Bool {
        guard let first = value.first, let last = value.last else { return true }
        return first.isBlank || last.mayBeTrimmed || value.contains { $0.isControl }
    }

    /// It makes a control character of `\t` or `\b` and a space of other unknown escapes, and drops a last backslash.
    static func misreads(escapesIn text: ByteView) -> Bool {
        var bytes = text.makeIterator()
        while let byte = bytes.next() {
            guard byte == "\\" else { continue }
            guard let escaped = bytes.next(), escaped.isKnownEscape else { return true }
        }
        return false
    }

    /// It takes a backslash in a parameter for an escape, and so misses the parameter's end.
    static func misreads(parameter: ByteView) -> Bool {
        alters(parameter) || parameter.contains { $0 == "\\" }
    }

    /// It reads a word as 0 and `3rd` as 3, and lets large numbers wrap.
    static func misreads(integer: ByteView) -> Bool {
        integer.count > mostDigits || integer.contains { !$0.isDigit }
    }

    /// It reads a bare `P` as no time at all, passes over a number that has no unit, and lets large numbers wrap.
    static func misreads(duration: String) -> Bool {
        duration.withBytes { bytes in
            var digitCount = 0
            var mostDigitsInARow = 0
            for byte in bytes {
                guard byte.isDigit else {
                    digitCount = 0
                    continue
                }
                digitCount += 1
                mostDigitsInARow = max(mostDigitsInARow, digitCount)
            }

            let endsInUnit = bytes.last?.isLetter == true
            return !(1...mostDigits).contains(mostDigitsInARow) || !endsInUnit || bytes.contains(0)
        }
    }

    /// It forgets `VALUE=DATE` if the value has a time of day, though with `T000000` that is a date.
    static func misreads(timeIn line: ContentLine) -> Bool {
        DateWithMidnight.isPossible(in: line)
    }

    /// Whether `rule` is not what `written` says.
    ///
    /// It lets `INTERVAL` and `COUNT` wrap, stops at `;;`, reads an empty item as 0, sorts `BYDAY`, keeps repeated
    /// items, and takes days, weeks and months that no year has. So its reading has to spell the same parts again.
    static func misread(_ written: String, as rule: RecurrenceRule) -> Bool {
        let writtenParts = written.asciiUppercased.fields(separatedBy: ";")
        guard !writtenParts.dropLast().contains(""), hasGregorianRanges(rule), !repeatsAnItem(rule) else { return true }

        let defaults = ["", "INTERVAL=1", "WKST=MO", "RSCALE=GREGORIAN", "SKIP=OMIT"]
        let meant = writtenParts.filter { !defaults.contains($0) }
        let read = rule.description.fields(separatedBy: ";").filter { !defaults.contains($0) }
        return meant.sorted() != read.sorted()
    }

    private static func hasGregorianRanges(_ rule: RecurrenceRule) -> Bool {
        let weeks = rule.weekNumbers + rule.weekdays.compactMap(\.ordinal)
        let days = rule.daysOfYear + rule.positions
        return rule.months.allSatisfy { (1...12).contains($0.number) && !$0.isLeap }
            && weeks.allSatisfy { (1...53).contains($0.magnitude) }
            && days.allSatisfy { (1...366).contains($0.magnitude) }
    }

    private static func repeatsAnItem(_ rule: RecurrenceRule) -> Bool {
        rule.months.hasRepeats || rule.weekdays.hasRepeats || rule.numberLists.contains(where: \.hasRepeats)
    }

    // MARK: How that is read instead

    /// Reads one value of `line` without libical's parser.
    ///
    /// Beside the above, these come here: what libical refuses although it has a meaning (`COUNT` beside `UNTIL`, an
    /// untidy rule, a period of no length), and what it accepts although it has none (30 February).
    static func read(_ written: String, of line: ContentLine, as kind: PropertyKind) -> ParsedProperty {
        let value = value(written, of: line, as: kind.shape) ?? .unreadable(written)
        var property = ParsedProperty(kind: kind, lineNumber: line.number, value: value)

        if kind.shape == .time || kind.shape == .timeOrPeriod {
            property.zoneName = line.zoneName
        }
        property.includesFuture = kind == .recurrenceID && line["RANGE"]?.asciiUppercased == "THISANDFUTURE"
        property.isFromEnd = kind == .trigger && line["RELATED"]?.asciiUppercased == "END"
        return property
    }

    private static func value(_ written: String, of line: ContentLine, as shape: PropertyKind.Shape)
        -> ParsedProperty.Value?
    {
        switch shape {
        case .text: .text(written.unescaped)
        case .uri: .text(written)
        case .keyword: .text(line.keyword)
        case .integer: line.integer.map { .integer($0) }
        case .status: status(line.keyword.asciiLowercased)
        case .transparency: Event.Transparency(rawValue: line.keyword.asciiLowercased).map { .transparency($0) }
        case .participant: .participant(participant(line))
        case .rule: rule(written)
        case .duration: Libical.duration(written).map { .duration($0) }
        case .time: line.time(written).map { .time($0) }
        case .stamp: Libical.time(written).map { .time(.utc($0.wallTime)) }
        case .trigger: value(written, of: line, as: .duration) ?? value(written, of: line, as: .stamp)
        case .timeOrPeriod: period(written, of: line) ?? value(written, of: line, as: .time)
        }
    }

    private static func status(_ word: String) -> ParsedProperty.Value? {
        guard let status = Event.Status(rawValue: word) else {
            return ToDo.Status(rawValue: word).map { .toDoStatus($0) }
        }
        return .status(status)
    }

    private static func participant(_ line: ContentLine) -> Participant {
        var participant = Participant(writtenAddress: line.value)
        participant.name = line["CN"]
        if let answer = line["PARTSTAT"] {
            participant.answer = Participant.Answer(rawValue: answer.asciiLowercased) ?? .needsAction
        }
        if let role = line["ROLE"] {
            participant.role = Participant.Role(rawValue: role.asciiLowercased) ?? .required
        }
        return participant
    }

    /// An empty rule is no rule, and so has no reason for being unreadable.
    private static func rule(_ written: String) -> ParsedProperty.Value? {
        guard written.containsByte(where: { !$0.isBlank && $0 != ";" }) else { return nil }
        do {
            return .rule(try RecurrenceRule(parsing: written))
        } catch {
            return .unreadableRule(reason: "\(error)")
        }
    }

    private static func period(_ written: String, of line: ContentLine) -> ParsedProperty.Value? {
        let halves = written.fields(separatedBy: "/")
        guard halves.count == 2, let start = line.time(halves[0]) else { return nil }

        if let length = Libical.duration(halves[1]) {
            return .period(start: start, end: .duration(length))
        }
        return line.time(halves[1]).map { .period(start: start, end: .time($0)) }
    }

    // MARK: Writing

    /// It writes control characters as they are, and a lone CR not at all. Every line break becomes LF, and the other
    /// controls but the tab are left out.
    static func writable(text: String) -> String {
        String(utf8: text.withPlainLineBreaks.utf8.filter { !$0.isControl || $0 == .lineFeed })
    }

    /// The kind of property to write text in. It leaves commas and semicolons unescaped in `CATEGORIES`, `RESOURCES`
    /// and `X-` properties, so their text is written in a `COMMENT`, and then renamed.
    static func carrier(ofTextIn kind: icalproperty_kind?) -> icalproperty_kind {
        let escapingKinds = [
            ICAL_SUMMARY_PROPERTY, ICAL_DESCRIPTION_PROPERTY, ICAL_LOCATION_PROPERTY, ICAL_UID_PROPERTY,
            ICAL_TZID_PROPERTY, ICAL_TZNAME_PROPERTY,
        ]
        guard let kind, escapingKinds.contains(kind) else { return ICAL_COMMENT_PROPERTY }
        return kind
    }

    /// It writes a line break in a URI as it is, which starts a new property. Controls are percent-encoded.
    static func writable(uri: String) -> String {
        var bytes: [UInt8] = []
        for byte in uri.utf8 {
            if byte < .space {
                bytes += ("%" + Int(byte).hex(paddedTo: 2, uppercase: true)).utf8
            } else {
                bytes.append(byte)
            }
        }
        return String(utf8: bytes)
    }

    /// Some versions do not encode the caret itself, so that `^n` in a name would read back as a line break.
    static func writable(parameter: String) -> String {
        let text = writable(text: parameter)
        guard forgetsCarets else { return text }
        return text.fields(separatedBy: "^").joined(separator: "^^")
    }

    private static let forgetsCarets: Bool = {
        let parameter = icalparameter_new_cn("^")
        defer { icalparameter_free(parameter) }
        return Libical.string(taking: icalparameter_as_ical_string_r(parameter)) == "CN=^"
    }()

    /// A new value for a time. It makes none of a time after the year 3000, though it does parse one.
    static func newValue(for time: icaltimetype) -> OpaquePointer? {
        guard time.year > 3000 else { return icalvalue_new_datetimedate(time) }
        let text = Libical.string(taking: icaltime_as_ical_string_r(time)) ?? ""
        return icalvalue_new_from_string(ICAL_DATETIME_VALUE, text)
    }

    /// It keeps an integer in 32 bits.
    static func cannotHold(_ integer: Int) -> Bool {
        Int32(exactly: integer) == nil
    }

    /// It writes only one of `COUNT` and `UNTIL`, and keeps a rule's numbers in 16 or 32 bits.
    static func cannotHold(_ rule: RecurrenceRule) -> Bool {
        if let count = rule.count, count < 1 || cannotHold(count) || rule.until != nil {
            return true
        }

        let ordinals = rule.weekdays.compactMap(\.ordinal)
        let months = rule.months.map(\.number)
        let numbers = rule.numberLists.joined() + ordinals + months
        let daysOfLongestYear: UInt = 385
        return Int16(exactly: rule.interval) == nil || ordinals.contains(0) || months.contains { $0 < 1 }
            || numbers.contains { $0.magnitude > daysOfLongestYear }
    }

    /// Its versions differ in the order of a rule's parts, and an export is to be the same with any of them.
    static func inFixedOrder(partsOf rule: String) -> String {
        let order = [
            "RSCALE", "FREQ", "INTERVAL", "COUNT", "UNTIL", "BYMONTH", "BYWEEKNO", "BYYEARDAY", "BYMONTHDAY", "BYDAY",
            "BYHOUR", "BYMINUTE", "BYSECOND", "BYSETPOS", "WKST", "SKIP",
        ]
        let parts = rule.fields(separatedBy: ";")
        let ordered = order.compactMap { name in parts.first { $0.hasPrefix(name + "=") } }
        return ordered.joined(separator: ";")
    }
}

extension UInt8 {
    fileprivate var isControl: Bool { self < .space && self != .tab }

    /// In some locales, C's `isspace` takes the last byte of `à` or `Å` for a blank.
    fileprivate var mayBeTrimmed: Bool { isBlank || self == 0x85 || self == 0xA0 }

    fileprivate var isKnownEscape: Bool { lowercased == "n" || self == "," || self == ";" || self == "\\" }
}

extension RecurrenceRule {
    fileprivate var numberLists: [[Int]] { [weekNumbers, daysOfYear, daysOfMonth, hours, minutes, seconds, positions] }
}

extension Array where Element: Hashable {
    fileprivate var hasRepeats: Bool { count > 1 && Set(self).count < count }
}
