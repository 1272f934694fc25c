import CalDates
import CalSupport

/// Respells the values of a component that are not valid but have one plain meaning. Each gives a warning.
package struct ValueRepairs {
    /// Reads a rule, and returns its `FREQ` in lower case, or `nil` if it is not valid.
    package typealias RuleFrequency = (String) -> String?

    private let component: Component
    private let frequencyOfRule: RuleFrequency

    package static func repair(
        _ component: inout Component, log: inout WarningLog, frequencyOfRule: @escaping RuleFrequency
    ) {
        let repairs = ValueRepairs(component: component, frequencyOfRule: frequencyOfRule)
        component.properties = repairs.repairedProperties(log: &log)
        repairs.moveFromYearZero(&component, log: &log)

        for index in component.children.indices {
            repair(&component.children[index], log: &log, frequencyOfRule: frequencyOfRule)
        }
    }

    private func repairedProperties(log: inout WarningLog) -> [ContentLine] {
        var lines: [ContentLine] = []
        lines.reserveCapacity(component.properties.count)

        var rest = component.properties[...]
        while var line = rest.popFirst() {
            if line.name == ContentLine.unreadableName {
                lines.append(restored(line, log: &log) ?? line)
                continue
            }
            line.appendSoftContinuations(from: &rest)
            lines.append(repaired(line, log: &log) ?? line)
        }
        return lines
    }

    /// The line as it should be, or `nil` if it needs no repair.
    private func repaired(_ line: ContentLine, log: inout WarningLog) -> ContentLine? {
        if let freed = freeingParameters(fromZoneOf: line) {
            log.add(.unreadableValue, line.number, "the TZID in \(line.name) has another parameter inside its quotes")
            return repaired(freed, log: &log) ?? freed
        }

        let repaired: ContentLine?
        switch line.name {
        case "DTSTART", "DTEND", "DTSTAMP", "CREATED", "LAST-MODIFIED", "DUE", "COMPLETED", "RECURRENCE-ID", "RDATE",
            "EXDATE":
            repaired = repairingTimes(in: line)
        case "TRIGGER": repaired = repairingDuration(in: line) ?? repairingTimes(in: line)
        case "DURATION": repaired = repairingDuration(in: line)
        case "RRULE", "EXRULE": repaired = repairingRule(in: line)
        case "ATTENDEE", "UID": return nil
        default: return line.decodingText(log: &log)
        }

        if let repaired {
            let message = "\(line.value.quoted) in \(line.name) is not valid, and was read as \(repaired.value.quoted)"
            log.add(.unreadableValue, line.number, message)
        }
        return repaired
    }

    /// A line that an earlier release kept as text, in a store or an export, if a repair makes it readable.
    private func restored(_ holder: ContentLine, log: inout WarningLog) -> ContentLine? {
        let text = Array(holder.text.utf8)
        var repairs = WarningLog()
        guard !text.contains(where: \.isLineEnd),
            let line = LineRepairs.contentLine(from: text, number: holder.number, log: &repairs),
            !["BEGIN", "END", "UID"].contains(line.name)
        else { return nil }

        let repaired = repaired(line, log: &repairs) ?? line
        for warning in repairs.warnings {
            log.add(warning.kind, warning.line, warning.message)
        }
        return repairs.warnings.isEmpty ? nil : repaired
    }
}

// MARK: - Times

extension ValueRepairs {
    /// A ``LooseTime``, or `T240000`. A fraction of a second is dropped, and a time with an offset becomes one in UTC.
    private func repairingTimes(in line: ContentLine) -> ContentLine? {
        guard !isStandardTime(line.valueBytes) else { return nil }
        if component.has("RRULE"), let start = repairingStartOfSeries(line) {
            return start
        }

        // In UTC, a midnight that stands for a date might fall on another.
        let mayBeDate = ContentLine.timeNames.contains(line.name)
        let isAllDay = component["DTSTART"].flatMap { LooseTime($0.value) }.map { $0.clock == nil } ?? false
        let keepsDate = line.isDeclaredDate || (isAllDay && mayBeDate)
        let items = line.value.fields(separatedBy: ",").map { item in
            item.fields(separatedBy: "/").map { respelledTime($0, keepsDate: keepsDate) ?? $0 }
        }

        // The letters of a time may have either case.
        let value = items.map { $0.joined(separator: "/") }.joined(separator: ",")
        guard value != line.value.asciiUppercased, value != line.value else { return nil }

        let repaired = line.with(value: value)
        let starts = items.map { TimeSpelling($0[0]) }
        if starts.allSatisfy({ $0?.isUTC == true }) {
            return repaired.with(parameter: "TZID", nil)
        }
        if mayBeDate, starts.allSatisfy({ $0?.isDate == true }) {
            return repaired.with(parameter: "VALUE", "DATE")
        }
        return repaired
    }

    /// `TZID="home;VALUE=DATE-TIME"`, where the closing quote has come one parameter late.
    private func freeingParameters(fromZoneOf line: ContentLine) -> ContentLine? {
        guard line.hasParameters, ContentLine.timeNames.contains(line.name),
            let parts = line.unquotedParameter("TZID")?.fields(separatedBy: ";"), parts.count > 1
        else { return nil }

        let parameters = parts.dropFirst().map { $0.asciiUppercased.fields(separatedBy: "=") }
        let known = [["VALUE", "DATE"], ["VALUE", "DATE-TIME"], ["VALUE", "PERIOD"], ["RANGE", "THISANDFUTURE"]]
        guard parameters.allSatisfy(known.contains) else { return nil }

        return parameters.reduce(line.with(parameter: "TZID", "\"\(parts[0])\"")) { $0.with(parameter: $1[0], $1[1]) }
    }

    /// A rule repeats on the clock of its start, and in UTC it might pick other days. So the offset becomes a zone.
    private func repairingStartOfSeries(_ line: ContentLine) -> ContentLine? {
        guard line.name == "DTSTART", let time = LooseTime(line.value), let offset = time.offset, offset != 0,
            !line.isDeclaredDate
        else { return nil }

        let start = line.with(value: respelledTime(time.digits) ?? time.digits)
        return line.zoneName == nil ? start.with(parameter: "TZID", Zone(secondsFromUTC: offset).identifier) : start
    }

    /// One time in its standard spelling, or `nil` if it has that, or is no time.
    private func respelledTime(_ written: String, keepsDate: Bool = false) -> String? {
        guard !isStandardTime(ArraySlice(written.utf8)), let time = LooseTime(written) else { return nil }
        if time.clock == nil || (keepsDate && time.clock == "000000") {
            return time.date
        }

        guard let wallTime = time.wallTime?.adding(seconds: -(time.offset ?? 0)), Day.supported.contains(wallTime.day)
        else { return nil }
        let digits = wallTime.description.filter { $0 != "-" && $0 != ":" }
        return time.offset == nil ? digits : digits + "Z"
    }

    private func isStandardTime(_ value: ArraySlice<UInt8>) -> Bool {
        guard let digits = TimeSpelling.digits(ofStandard: value) else { return false }
        return !digits.dropFirst("YYYYMMDDT".utf8.count).starts(with: "24".utf8)
    }

    /// A yearly series from the year 0000 is a birthday whose year is not known.
    ///
    /// It starts in 1604 instead, a leap year, which Apple's programs write for the same purpose.
    private func moveFromYearZero(_ component: inout Component, log: inout WarningLog) {
        guard component.name == "VEVENT", let rule = component["RRULE"], let start = component["DTSTART"],
            start.value.hasPrefix("0000"), frequencyOfRule(rule.value) == "yearly"
        else { return }

        // An event on 31 December ends in the next year.
        let newYears = ["0000": "1604", "0001": "1605"]
        for (index, line) in component.properties.enumerated() where ContentLine.timeNames.contains(line.name) {
            let times = line.value.fields(separatedBy: ",").map { time in
                newYears[String(time.prefix(4))].map { $0 + time.dropFirst(4) } ?? time
            }
            component.properties[index] = line.with(value: times.joined(separator: ","))
        }
        log.add(.unreadableValue, start.number, "there is no year 0000, so the yearly series starts in 1604")
    }
}

// MARK: - Rules

extension ValueRepairs {
    /// Quotes or backslashes, or a misspelled `UNTIL`. A rule that is unreadable even without them keeps its text.
    private func repairingRule(in line: ContentLine) -> ContentLine? {
        let unquoted = String(utf8: line.valueBytes.filter { $0 != "\"" && $0 != "'" && $0 != "\\" })
        let parts = unquoted.fields(separatedBy: ";").map { part in
            guard part.utf8.starts(withAnyCase: "UNTIL=") else { return part }
            let until = String(utf8: part.utf8.dropFirst("UNTIL=".utf8.count))
            return respelledTime(until.trimmed).map { "UNTIL=" + $0 } ?? part
        }

        let rule = parts.joined(separator: ";")
        guard rule.asciiUppercased != line.value.asciiUppercased, frequencyOfRule(rule) != nil else { return nil }
        return line.with(value: rule)
    }
}

// MARK: - Durations

extension ValueRepairs {
    /// What a duration says, unit by unit.
    private struct Amounts {
        var days = 0
        var hours = 0
        var minutes = 0
        var seconds = 0
    }

    /// A `T` that is missing, misplaced or bare: `P2H`, `PT1D`, `PT`. `P30M` may be months, and stays unreadable.
    private func repairingDuration(in line: ContentLine) -> ContentLine? {
        guard !hasUnitsInPlace(line.valueBytes), let text = line.value.tidiedAsDuration else { return nil }

        let sign = text.utf8.prefix { $0 != "P" }
        guard sign.count <= 1, let amounts = amounts(in: Array(text.utf8.dropFirst(sign.count + 1))) else { return nil }

        var value = String(utf8: sign) + "P"
        if amounts.days > 0 {
            value += "\(amounts.days)D"
        }
        if amounts.days == 0 || amounts.hours + amounts.minutes + amounts.seconds > 0 {
            value += "T\(amounts.hours)H\(amounts.minutes)M\(amounts.seconds)S"
        }
        return line.with(value: value)
    }

    private func hasUnitsInPlace(_ value: ArraySlice<UInt8>) -> Bool {
        var isAfterT = false
        for byte in value {
            switch byte.uppercased {
            case "T": isAfterT = true
            case "D", "W": guard !isAfterT else { return false }
            case "H", "M", "S": guard isAfterT else { return false }
            case "Y": return false
            default: break
            }
        }
        return value.last?.uppercased != UInt8(ascii: "T")
    }

    /// Reads what follows the `P`. ISO 8601's years and months are allowed if there are none.
    private func amounts(in text: [UInt8]) -> Amounts? {
        var amounts = Amounts()
        var isInTime = false
        var rest = text[...]
        while !rest.isEmpty {
            let digits = rest.prefix(while: \.isDigit)
            rest.removeFirst(digits.count)
            guard let unit = rest.popFirst() else { return nil }

            isInTime = isInTime || unit == "T" || unit == "H"
            guard unit != "T" || !digits.isEmpty else { continue }
            guard let number = Int(digits: digits), number < 1_000_000_000 else { return nil }

            switch unit {
            case "W": amounts.days += 7 * number
            case "D": amounts.days += number
            case "H": amounts.hours += number
            case "M" where isInTime: amounts.minutes += number
            case "S": amounts.seconds += number
            case "Y", "M": guard number == 0 else { return nil }
            default: return nil
            }
        }
        return amounts
    }
}
