import CalPickers

extension WheelSet {
    /// The titles of the selected rows.
    var titles: [String] {
        wheels.indices.map { index in title(ofRow: wheels[index].row, inWheel: index) }
    }

    /// Whether the row that far from the selected one is valid.
    func isValid(rowsAway distance: Int, inWheel index: Int) -> Bool {
        isValid(row: wheels[index].row + distance, inWheel: index)
    }

    /// Leaves a wheel that far from its selected row, as a finger does.
    @discardableResult
    mutating func spin(wheel index: Int, by distance: Int) -> WheelChange {
        settle(wheel: index, onRow: wheels[index].row + distance)
    }
}

extension WheelChange.Move {
    var distance: Int { toRow - fromRow }
}
