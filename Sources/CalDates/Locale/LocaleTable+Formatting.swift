import CalSupport

extension LocaleTable.Entry {
    /// A Gregorian day in a pattern such as `EEEE, d 'de' MMMM`, or `nil` if that has a field that the table lacks.
    func text(for day: Day, pattern: String) -> String? {
        var text: [UInt8] = []
        var rest = Array(pattern.utf8)[...]
        var isQuoted = false

        while let byte = rest.first {
            var length = 1
            if byte == "'" {
                isQuoted.toggle()
            } else if isQuoted || !byte.isLetter {
                text.append(byte)
            } else {
                let field = rest.prefix { $0 == byte }
                guard let value = value(ofField: field, on: day) else { return nil }
                text += value.utf8
                length = field.count
            }
            rest = rest.dropFirst(length)
        }
        return String(utf8: text)
    }

    private func value(ofField field: ArraySlice<UInt8>, on day: Day) -> String? {
        let date = day.components
        let names = names(ofField: String(utf8: field))

        switch field[field.startIndex] {
        case "y" where field.count == 1: return String(date.year)
        case "d": return date.day.padded(to: field.count)
        case "M" where field.count <= 2, "L" where field.count <= 2: return date.month.padded(to: field.count)
        case "M", "L": return names?[date.month - 1]
        case "E", "c": return names?[day.weekday.rawValue - 1]
        default: return nil
        }
    }
}
