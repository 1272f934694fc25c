import CalEvents
import Foundation

/// What a back end such as Core Graphics or Cairo has to do to show a ``DisplayList``.
public protocol DrawingRenderer {
    /// Fills a path.
    mutating func fill(_ path: DrawingPath, with paint: DisplayList.Paint)
    /// Strokes a path, with round joins and flat ends.
    mutating func stroke(_ path: DrawingPath, color: CalendarColor, width: CGFloat)
    /// Draws a line of text.
    mutating func draw(_ text: DrawingText)
    /// Confines what follows to a path, within any clip that is in force.
    mutating func pushClip(_ path: DrawingPath)
    /// Ends the latest clip.
    mutating func popClip()
}
