import CGtk
import CalKit
import Foundation

/// A GTK object. Its parent owns it, so this is only a handle.
struct Widget {
    private let pointer: UnsafeMutableRawPointer

    init<Object>(_ object: UnsafeMutablePointer<Object>) { pointer = UnsafeMutableRawPointer(object) }
    init(_ object: OpaquePointer) { pointer = UnsafeMutableRawPointer(object) }

    /// The pointer as whichever type a C function asks for, since GTK's cast macros do not import.
    func c<Object>() -> UnsafeMutablePointer<Object> { pointer.assumingMemoryBound(to: Object.self) }
    func c() -> OpaquePointer { OpaquePointer(pointer) }

    // MARK: Making widgets

    static func row(spacing: Int32 = 6, _ children: [Widget]) -> Widget {
        box(GTK_ORIENTATION_HORIZONTAL, spacing, children)
    }
    static func column(spacing: Int32 = 6, _ children: [Widget]) -> Widget {
        box(GTK_ORIENTATION_VERTICAL, spacing, children)
    }

    /// Plain text, never markup, at the side where lines begin.
    static func label(_ text: String, _ classes: String...) -> Widget {
        let label = Widget(gtk_label_new(text))
        gtk_label_set_ellipsize(label.c(), PANGO_ELLIPSIZE_END)
        gtk_label_set_single_line_mode(label.c(), 1)
        gtk_widget_set_halign(label.c(), GTK_ALIGN_START)
        return label.styled(classes)
    }

    static func button(_ title: String, icon: String? = nil, action: @escaping () -> Void) -> Widget {
        let button = Widget(
            icon.map { gtk_button_new_from_icon_name($0 + "-symbolic") } ?? gtk_button_new_with_label(title))
        if icon != nil {
            gtk_widget_set_tooltip_text(button.c(), title)
            button.describe(as: AccessibilityElement(label: title))
        }
        button.on("clicked") { _ in action() }
        return button
    }

    /// `base`, with `layers` over it that have no say in its size.
    static func overlay(_ base: Widget, _ layers: Widget...) -> Widget {
        let overlay = Widget(gtk_overlay_new())
        gtk_overlay_set_child(overlay.c(), base.c())
        for layer in layers {
            gtk_overlay_add_overlay(overlay.c(), layer.c())
            gtk_overlay_set_clip_overlay(overlay.c(), layer.c(), 1)
        }
        return overlay
    }

    private static func box(_ orientation: GtkOrientation, _ spacing: Int32, _ children: [Widget]) -> Widget {
        let box = Widget(gtk_box_new(orientation, spacing))
        for child in children {
            gtk_box_append(box.c(), child.c())
        }
        return box
    }

    // MARK: Properties

    var bounds: CGRect {
        CGRect(x: 0, y: 0, width: Int(gtk_widget_get_width(c())), height: Int(gtk_widget_get_height(c())))
    }

    @discardableResult
    func styled(_ classes: [String]) -> Widget {
        var none: UnsafePointer<CChar>?
        gtk_widget_set_css_classes(c(), &none)
        for name in classes {
            gtk_widget_add_css_class(c(), name)
        }
        return self
    }

    @discardableResult
    func adding(class name: String) -> Widget {
        gtk_widget_add_css_class(c(), name)
        return self
    }

    @discardableResult
    func sized(width: CGFloat = -1, height: CGFloat = -1) -> Widget {
        gtk_widget_set_size_request(c(), Int32(width), Int32(height))
        return self
    }

    func expanding(across: Bool = true, down: Bool = false) -> Widget {
        gtk_widget_set_hexpand(c(), across ? 1 : 0)
        gtk_widget_set_vexpand(c(), down ? 1 : 0)
        return self
    }

    func show(_ isShown: Bool) { gtk_widget_set_visible(c(), isShown ? 1 : 0) }
    func redraw() { gtk_widget_queue_draw(c()) }

    func describe(as element: AccessibilityElement) {
        describe_widget(c(), element.label, element.value, element.traits.contains(.selected) ? 1 : 0)
    }
}
