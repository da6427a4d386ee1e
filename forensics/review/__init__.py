"""Runs the checks and gathers one result."""
