import CalPickers

/// Wheels as text. Its marks need no colour: the focus is `[28]`, and a row that is not valid `(30)`.
struct WheelsView {
    private static let margin: Int = 1
    private static let gap: Int = 1
    /// A mark on each side of a title.
    private static let marksWidth: Int = 2
    // How many rows on each side of the selected one are measured for a wheel's width.
    private static let measuredReach: Int = 7
    private static let measuredCyclicReach: Int = 15

    let picker: any WheelSet
    let focus: Int
    /// How many rows show on each side of the selected one.
    let reach: Int

    var lines: [Line] {
        let widths = widths
        return (-reach...reach).map { distance in
            let cells = picker.displayOrder.map { wheel in
                cell(wheel: wheel, distance: distance, width: widths[wheel])
            }
            return cells.concatenated().indented(by: Self.margin)
        }
    }

    /// `nil` on a separator, and beyond the wheels.
    func wheel(atColumn column: Int) -> Int? {
        let widths = widths
        var left = Self.margin
        for wheel in picker.displayOrder {
            let width = widths[wheel]
            if picker.turns(wheel: wheel), (left..<left + width).contains(column) {
                return wheel
            }
            left += width
        }
        return nil
    }

    private var widths: [Int] { picker.wheels.indices.map(width(ofWheel:)) }

    /// Rows out of sight count too, so that columns keep still while a wheel turns.
    private func width(ofWheel index: Int) -> Int {
        let wheel = picker.wheels[index]
        var measured = Self.measuredReach
        if wheel.isCyclic {
            measured = Self.measuredCyclicReach
        }

        let titleWidths = (-measured...measured).map { distance in
            Line(picker.title(ofRow: wheel.row + distance, inWheel: index)).columns
        }
        let widest = titleWidths.max() ?? 0

        guard picker.turns(wheel: index) else { return widest + Self.gap }
        return widest + Self.marksWidth + Self.gap
    }

    private func cell(wheel: Int, distance: Int, width: Int) -> Line {
        let row = picker.wheels[wheel].row + distance
        let title = picker.title(ofRow: row, inWheel: wheel)
        guard picker.turns(wheel: wheel), !title.isEmpty else { return Line(title).fitted(to: width) }

        let isSelected = distance == 0
        let marked: Line
        if isSelected, wheel == focus {
            marked = Line("[\(title)]", .highlighted)
        } else if isSelected {
            marked = Line(" \(title) ", Style(isBold: true, isUnderlined: true))
        } else if picker.isValid(row: row, inWheel: wheel) {
            marked = Line(" \(title) ")
        } else {
            marked = Line("(\(title))", .dim)
        }
        return marked.rightAligned(in: width - Self.gap) + .blank(Self.gap)
    }
}

extension WheelSet {
    /// The indices of the wheels that are not separators.
    var turningWheels: [Int] { wheels.indices.filter(turns(wheel:)) }

    /// False for a separator, which has one row.
    func turns(wheel: Int) -> Bool {
        wheels[wheel].rowCount > 1
    }
}
