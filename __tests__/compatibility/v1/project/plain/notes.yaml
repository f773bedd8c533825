title: No manifest
