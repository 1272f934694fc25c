import CalSupport

/// A duration whose `T` is missing, misplaced or bare: `P2H`, `PT1D`, `PT`. `P30M` may be months, and stays unreadable.
enum MisspelledDuration {
    /// What a duration says, unit by unit.
    private struct Amounts {
        var days: Int = 0
        var hours: Int = 0
        var minutes: Int = 0
        var seconds: Int = 0
    }

    static func mended(_ line: ContentLine) -> ContentLine? {
        guard !line.withValue(hasUnitsInPlace), let text = DurationSpelling.tidied(line.value) else { return nil }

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

    private static func hasUnitsInPlace(_ value: ByteView) -> Bool {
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
    private static func amounts(in text: [UInt8]) -> Amounts? {
        var amounts = Amounts()
        var isInTime = false
        var rest = text[...]
        while !rest.isEmpty {
            let digits = rest.prefix(while: \.isDigit)
            rest.removeFirst(digits.count)
            guard let unit = rest.popFirst() else { return nil }

            isInTime = isInTime || unit == "T" || unit == "H"
            guard unit != "T" || !digits.isEmpty else { continue }
            guard let number = Int(digits: digits), number <= LibicalFaults.largestNumber else { return nil }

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
