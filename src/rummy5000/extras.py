"""What to say when an optional dependency is missing."""


def missing_extra(feature: str, package: str, extra: str) -> str:
    return (
        f"{feature} needs {package}, which is not installed. Install rummy5000 with its "
        f"'{extra}' extra: pip install \".[{extra}]\" in its folder, or "
        f'pip install "rummy5000[{extra}] @ git+URL" with the address you installed it from'
    )
