import CalSupport

// The copy of a line that libical gets, and the values that are kept from it because it is known to misread them.
// `LibicalFaultTests` shows each fault on the bare library. The guards hold for any version, with the fault or not.

extension WrittenValue {
    /// libical copies a value or parameter several times, and has limits of its own.
    static let maxLength = 32_768
    /// Its version 3 writes past the end of a rule's list that is full.
    private static let maxRuleLength = 512

    /// The line with only this value, in its standard spelling, and only the parameters that are read.
    ///
    /// It is `nil` if that is not for libical to read.
    var tidyLine: String? {
        guard text.utf8.count <= Self.maxLength, !wouldBeSplit, let value = tidyValue else { return nil }

        var tidy = line.name
        for name in parameterNames {
            guard let parameter = line.unquotedParameter(name) else { continue }
            guard parameter.utf8.count <= Self.maxLength, parameter.isSafeParameter else { return nil }
            tidy += ";\(name)=\"\(parameter)\""
        }
        return tidy + value
    }

    /// Whether libical might make several properties of one value, so that those after it would lose their lines.
    private var wouldBeSplit: Bool {
        !type.isList && (line.name.hasPrefix("X-") || line.name == "CATEGORIES" || line.name == "RESOURCES")
    }

    private var parameterNames: [String] {
        switch type {
        case .time, .timeList, .periodList: ["TZID", "RANGE"]
        case .address: ["CN", "PARTSTAT", "ROLE"]
        case .trigger: ["RELATED"]
        default: []
        }
    }

    /// With its colon, and before that any `VALUE` that it needs.
    private var tidyValue: String? {
        let verbatim = { text.isSafeValue ? ":" + text : nil }
        switch type {
        case .text, .textList: return text.hasOnlyKnownEscapes ? verbatim() : nil
        case .uri, .keyword, .address: return verbatim()
        case .integer: return text.isSafeInteger ? verbatim() : nil
        case .rule: return text.utf8.count <= Self.maxRuleLength ? verbatim() : nil
        case .duration: return text.safeDuration.map { ":" + $0 }
        case .stamp: return stamp.map { ":" + $0 }
        case .trigger:
            return text.safeDuration.map { ";VALUE=DURATION:" + $0 } ?? stamp.map { ";VALUE=DATE-TIME:" + $0 }
        case .periodList where text.containsByte { $0 == "/" }: return period.map { ";VALUE=PERIOD:" + $0 }
        case .time, .timeList, .periodList: return time
        }
    }

    /// libical forgets `VALUE=DATE` if the value has a time of day, though with `T000000` that is a date.
    private var time: String? {
        guard let time = TimeSpelling(text) else { return nil }
        if time.isDate {
            return ";VALUE=DATE:" + time.digits
        }
        return line.isDeclaredDate ? nil : ":" + time.standard
    }

    private var period: String? {
        let halves = text.fields(separatedBy: "/")
        guard halves.count == 2, !line.isDeclaredDate, let start = TimeSpelling(halves[0]),
            let end = TimeSpelling(halves[1])?.standard ?? halves[1].safeDuration
        else { return nil }
        return start.standard + "/" + end
    }

    private var stamp: String? {
        TimeSpelling(text).map { $0.digits + ($0.isDate ? "T000000Z" : "Z") }
    }
}

extension String {
    /// libical keeps numbers in 32 bits, and lets larger ones wrap.
    private static let maxDigits = 9

    /// A duration in its standard spelling, or `nil` if libical would misread it.
    ///
    /// It reads a bare `P` as no time at all, passes over a number that has no unit, and lets large numbers wrap.
    package var safeDuration: String? {
        guard let text = tidiedAsDuration, text.utf8.last?.isLetter == true, !text.utf8.contains(0) else { return nil }
        let numbers = text.utf8.split { !$0.isDigit }
        return !numbers.isEmpty && numbers.allSatisfy { $0.count <= Self.maxDigits } ? text : nil
    }

    /// It drops an empty value, trims the blanks at a value's edges, and ends a value at a NUL.
    fileprivate var isSafeValue: Bool {
        guard let first = utf8.first, let last = utf8.last else { return false }
        // In some locales, C's `isspace` takes the last byte of `à` or `Å` for a blank.
        let mayBeTrimmed = first.isBlank || last.isBlank || last == 0x85 || last == 0xA0
        return !mayBeTrimmed && !containsByte(where: \.isControl)
    }

    /// It takes a backslash in a parameter for an escape, and so misses the parameter's end.
    fileprivate var isSafeParameter: Bool { isSafeValue && !containsByte { $0 == "\\" } }

    /// It reads a word as 0 and `3rd` as 3.
    fileprivate var isSafeInteger: Bool { utf8.count <= Self.maxDigits && utf8.allSatisfy(\.isDigit) }

    /// It makes a control character of `\t` or `\b` and a space of other unknown escapes, and drops a last backslash.
    fileprivate var hasOnlyKnownEscapes: Bool {
        var isEscaped = false
        let hasUnknownEscape = containsByte { byte in
            defer { isEscaped = !isEscaped && byte == "\\" }
            return isEscaped && !(byte.lowercased == "n" || byte == "," || byte == ";" || byte == "\\")
        }
        return !hasUnknownEscape && !isEscaped
    }
}
