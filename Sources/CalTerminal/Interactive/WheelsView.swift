import CalPickers

/// Wheels as text. Its marks need no colour: the focus is `[28]`, and a row that is not valid `(30)`.
struct WheelsView {
    let picker: any WheelSet
    let focus: Int
    /// How many rows show on each side of the selected one.
    let reach: Int

    var lines: [Line] {
        let widths = widths
        return (-reach...reach).map { distance in
            widths.indices.reduce(Line(" ")) { $0 + cell(wheel: $1, distance: distance, width: widths[$1]) }
        }
    }

    func wheel(atColumn column: Int) -> Int? {
        let widths = widths
        return picker.turningWheels.first { (0..<widths[$0]).contains(column - 1 - widths[..<$0].reduce(0, +)) }
    }

    /// Rows out of sight count too, so that columns keep still while a wheel turns.
    private var widths: [Int] {
        picker.wheels.enumerated().map { index, wheel in
            let span = wheel.isCyclic ? 15 : 7
            let titles = (-span...span).map { Line(picker.title(ofRow: wheel.row + $0, inWheel: index)).columns }
            return (titles.max() ?? 0) + (wheel.rowCount > 1 ? 3 : 1)
        }
    }

    private func cell(wheel: Int, distance: Int, width: Int) -> Line {
        let row = picker.wheels[wheel].row + distance
        let title = picker.title(ofRow: row, inWheel: wheel)
        guard picker.wheels[wheel].rowCount > 1, !title.isEmpty else { return Line(title).fitted(to: width) }
        let (marks, style): ((String, String), Style) =
            switch distance {
            case 0 where wheel == focus: (("[", "]"), Style(isBold: true, isReversed: true))
            case 0: ((" ", " "), Style(isBold: true, isUnderlined: true))
            default: picker.isValid(row: row, inWheel: wheel) ? ((" ", " "), .plain) : (("(", ")"), .dim)
            }
        return Line(marks.0 + title + marks.1, style).rightAligned(in: width - 1) + .blank(1)
    }
}

extension WheelSet {
    /// The indices of the wheels that are not separators.
    var turningWheels: [Int] { wheels.indices.filter { wheels[$0].rowCount > 1 } }
}
